// What the maintainers' scripts share: a scratch folder, and running the built command with a clock on it.

import assert from "node:assert";
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/bundles/cli.cjs");
export const scratch = mkdtempSync(join(tmpdir(), "turneu-chore-"));
const CACHE = join(scratch, "cache");
process.env.TURNEU_CACHE = CACHE;
const children = new Set<ChildProcess>();

process.on("exit", () => {
  for (const child of children) child.kill();
  rmSync(scratch, { recursive: true, force: true });
});
process.on("SIGINT", () => process.exit(130));

/** Makes the next command build and solve everything afresh. */
export const emptyCache = () => rmSync(CACHE, { recursive: true, force: true });

export const has = (program: string) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

/** Starts a program that is ended with this script at the latest. */
export function background(program: string, args: string[]): ChildProcess {
  const child = spawn(program, args, { cwd: scratch, stdio: ["ignore", "pipe", "pipe"] });
  children.add(child.once("exit", () => children.delete(child)));
  return child;
}

export interface Finished {
  seconds: number;
  stdout: string;
  code: number;
}

export async function timed(program: string, args: string[], goodCodes = [0]): Promise<Finished> {
  const began = performance.now();
  const child = background(program, args);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name]?.on("data", (chunk) => (output[name] += chunk));
  const [code] = await once(child, "close");
  if (!goodCodes.includes(code)) throw new Error(`${program} ${args.join(" ")} ended with ${code}:\n${output.stderr}`);
  return { seconds: (performance.now() - began) / 1000, stdout: output.stdout, code };
}

export const node = (args: string[], goodCodes?: number[]) => timed(process.execPath, args, goodCodes);

/** Runs `turneu ARGS`, and also measures its peak memory. */
export async function turneu(args: string[], cli = CLI): Promise<Finished & { peakMb: number }> {
  const peakFile = join(scratch, "peak");
  const probe = `
    import { writeFileSync } from "node:fs";
    import { isMainThread } from "node:worker_threads";
    if (isMainThread) process.on("exit", () => writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`;
  const finished = await node(["--import", `data:text/javascript,${encodeURIComponent(probe)}`, cli, ...args]);
  return { ...finished, peakMb: Number(readFileSync(peakFile, "utf8")) / 1024 };
}

let folders = 0;

/** Runs `turneu run ARGS --json` into a new folder, which is removed unless `keep` is set. Throws if a bot forfeits. */
export async function tournament(args: string[], { cli = CLI, keep = false } = {}) {
  const out = join(scratch, `run-${++folders}`);
  const finished = await turneu(["run", ...args, "--out", out, "--json"], cli);
  if (!keep) rmSync(out, { recursive: true });
  const result = JSON.parse(finished.stdout) as { games: number; leaderboard: Record<string, number>[] };
  // A forfeited game ends early, so a broken bot would pass for a fast harness.
  const hasForfeits = result.leaderboard.some(({ forfeits }) => forfeits !== 0);
  assert(!hasForfeits, `a bot forfeited in turneu run ${args.join(" ")}`);
  return { ...finished, ...result, out, rate: result.games / finished.seconds };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes each measurement in turn, `rounds` times over, and gives each one's median. */
export async function interleaved(rounds: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const results = measurements.map((): number[] => []);
  const order = [...measurements.keys()];
  for (let round = 0; round < rounds; round++) {
    for (const index of order) results[index].push(await measurements[index]());
    order.reverse();
  }
  return results.map(median);
}

/** Keeps a core busy meanwhile. */
export async function withBusyLoop<T>(work: () => Promise<T>): Promise<T> {
  const loop = background(process.execPath, ["-e", "for (;;);"]);
  return work().finally(() => loop.kill());
}
