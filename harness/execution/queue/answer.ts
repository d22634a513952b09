import type { Failure } from "../../base/failure.ts";
import type { Machine } from "../../base/version.ts";
import type { BatchResult } from "../../core/batch.ts";
import type { Plan } from "../../core/plan.ts";

/** A worker's word on one job. */
export type Answer = { job: string; machine: Machine } & ({ result: BatchResult } | { failure: Failure });

/** Bytes and numbers travel as base64, under a name that says which they are. */
export function encodeAnswer(answer: Answer): string {
  return JSON.stringify(answer, function (this: Record<string, unknown>, name, value) {
    const view = this[name];
    if (!ArrayBuffer.isView(view)) return value;
    const text = Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString("base64");
    return view instanceof Float64Array ? { $floats: text } : { $bytes: text };
  });
}

export function decodeAnswer(json: string): Answer {
  return JSON.parse(json, (_, value) => {
    if (value?.$bytes !== undefined) return Buffer.from(value.$bytes, "base64");
    return value?.$floats === undefined
      ? value
      : new Float64Array(Uint8Array.from(Buffer.from(value.$floats, "base64")).buffer);
  });
}

export function needsCode({ game, entrants }: Plan): boolean {
  return game.file !== undefined || entrants.some(({ source }) => source.kind !== "built-in");
}
