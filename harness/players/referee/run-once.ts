import { once } from "node:events";
import { atMost } from "../../base/at-most.ts";
import { BothEnds } from "../../base/both-ends.ts";
import { HarnessError, plainCause } from "../../base/errors.ts";
import { dataLimitFor } from "../../base/node-reserve.ts";
import { durationText, memoryText } from "../../base/units.ts";
import { now } from "../../core/clock.ts";
import type { Limits } from "../../core/plan.ts";
import { endingText } from "../child.ts";
import { Shell } from "./shell.ts";

const MAX_OUTPUT_BYTES = 16 << 20;
/** Once all its processes are killed, how long to wait for the rest of what they printed. */
const DRAIN_MS = 1000;

export interface Finished {
  stdout: string;
  /** Of a very long one, this is the start and the end. */
  stderr: string;
  /** The end of what it printed on both streams. */
  output: string;
  /** Why its output does not count. */
  problem: string | undefined;
  hasTimedOut: boolean;
  ms: number;
}

/** The ends of both streams, for a message or for faults.csv. */
export function endOfOutput(stdout: string, stderr: string): string {
  return [stdout, stderr]
    .map((text) => text.slice(-2000).trim())
    .filter(Boolean)
    .join("\n");
}

/** Runs a shell command to its end, and then kills whatever it has left behind. */
export async function runOnce(
  command: string,
  cwd: string,
  { gameTimeMs = Infinity, memoryBytes }: Limits,
): Promise<Finished> {
  const dataBytes = dataLimitFor(command, memoryBytes);
  const shell = await Shell.run(command, { cwd, dataBytes }).catch((error: unknown) => {
    throw new HarnessError(`cannot start the referee: ${plainCause(error)}`);
  });
  const { child } = shell;
  const chunks: Buffer[] = [];
  const errors = new BothEnds(MAX_OUTPUT_BYTES / 2);
  const began = now();
  let hasTimedOut = false;
  let bytes = 0;
  let problem: string | undefined;
  const stop = (why: string) => {
    problem ??= why;
    shell.killGroup();
  };
  child.stderr.on("data", (chunk: Buffer) => errors.add(chunk));
  child.stdout.on("data", (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= MAX_OUTPUT_BYTES) chunks.push(chunk);
    else stop(`it printed more than ${memoryText(MAX_OUTPUT_BYTES)}`);
  });
  const closed = once(child, "close").catch(() => {});
  const timer = setTimeout(
    () => {
      hasTimedOut = problem === undefined;
      stop(`it did not end within --game-time ${durationText(gameTimeMs)}`);
    },
    Math.min(gameTimeMs, 2 ** 31 - 1),
  );
  const [code, signal] = await once(child, "exit").finally(() => clearTimeout(timer));
  const ms = now() - began;
  shell.killAll();
  await atMost(DRAIN_MS, closed);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  const stdout = Buffer.concat(chunks).toString();
  const stderr = errors.text;
  const output = endOfOutput(stdout, stderr);
  if (code !== 0) problem ??= endingText({ code, signal, output });
  return { stdout, stderr, output, problem, hasTimedOut, ms };
}
