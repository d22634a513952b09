// The library. Each function is what a command calls, and loads its code only when it is first used.
import type { BenchHooks } from "./commands/bench/bench.ts";
import type { BenchResult } from "./commands/bench/result.ts";
import type { HuntResult } from "./commands/hunt/hunt.ts";
import type { JudgeResult } from "./commands/judge.ts";
import type { Comparison } from "./commands/run/comparison.ts";
import type { Hooks } from "./commands/run/play-stages.ts";
import type { RunResult } from "./commands/run/result.ts";
import type { Warner } from "./session/make-plan.ts";

export type { GameDefinition } from "../games/definition.ts";
export { InputError } from "../games/input-error.ts";
export { defineGame, defineStrategy } from "../strategies/define.ts";
export type { Strategy } from "../strategies/strategy.ts";
export type { LeaderboardRow } from "./commands/run/rows.ts";
export type { BenchResult, HuntResult, JudgeResult, RunResult };

/** A command's flags in camel case, with values as they would be typed: `moveTime: "200ms"`, `n: "1..50"`. */
export interface Flags {
  game?: string;
  seed?: number;
  boards?: number | "all";
  boardsFile?: string;
  workers?: number;
  out?: string;
  force?: boolean;
  [flag: string]: unknown;
}

export type RunOptions = Flags & Hooks & { entrants?: string[] };
export type CompareResult = RunResult & Comparison;

async function run(command: "run" | "compare", options: RunOptions): Promise<RunResult> {
  const played = await (await import("./commands/run/run.ts")).runCommand(command, options);
  return (await import("./present/add-report.ts")).addRunReport(played.run, played.result, options);
}

/** `turneu run`. It writes the run folder, and prints nothing. */
export function runTournament(options: RunOptions = {}): Promise<RunResult> {
  return run("run", options);
}

/** `turneu compare`, with A and B as `entrants`. */
export function compare(options: RunOptions): Promise<CompareResult> {
  return run("compare", options) as Promise<CompareResult>;
}

export async function hunt(options: Flags & Warner & { bot: string }): Promise<HuntResult> {
  return (await import("./commands/hunt/hunt.ts")).hunt(options);
}

export async function bench(options: Flags & BenchHooks & { entrants?: string[] } = {}): Promise<BenchResult> {
  const result = await (await import("./commands/bench/bench.ts")).bench(options);
  return (await import("./present/add-report.ts")).addBenchReport(result, options);
}

export async function judge(options: Flags & Warner & { sources: string[] }): Promise<JudgeResult> {
  return (await import("./commands/judge.ts")).judge(options);
}

/** `turneu report`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  return (await import("./present/report/write-report.ts")).writeReport(folder);
}
