import type { Failure } from "../../base/failure.ts";
import type { Machine } from "../../base/version.ts";
import type { BatchResult } from "../../core/batch.ts";
import type { Plan } from "../../core/plan.ts";

/** A worker's word on one job. */
export type Answer = { job: string; machine: Machine } & ({ result: BatchResult } | { failure: Failure });

const base64 = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString("base64");
const floats = (text: string) => new Float64Array(Uint8Array.from(Buffer.from(text, "base64")).buffer);

export function encodeAnswer(answer: Answer): string {
  if (!("result" in answer)) return JSON.stringify(answer);
  const { games, boards, tally, items } = answer.result;
  const binary = { games: base64(games), boards: base64(boards), tally: base64(tally), items: items && base64(items) };
  return JSON.stringify({ ...answer, result: { ...answer.result, ...binary } });
}

export function decodeAnswer(json: string): Answer {
  const answer = JSON.parse(json) as Answer;
  if (!("result" in answer)) return answer;
  const { games, boards, tally, items } = answer.result as unknown as Record<string, string>;
  const binary = { games: Buffer.from(games, "base64"), boards: Buffer.from(boards, "base64"), tally: floats(tally) };
  return { ...answer, result: { ...answer.result, ...binary, items: items === undefined ? undefined : floats(items) } };
}

export function needsCode({ game, entrants }: Plan): boolean {
  return game.file !== undefined || entrants.some(({ source }) => source.kind !== "built-in");
}
