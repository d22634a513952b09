// The library. Each function is what a command calls, and loads its code only when it is first used.
import type { BenchHooks } from "./bench/bench.ts";
import type { BenchResult } from "./bench/result.ts";
import type { HuntResult } from "./hunt/hunt.ts";
import type { JudgeResult } from "./judge/judge.ts";
import type { Warner } from "./plan/make-plan.ts";
import type { Comparison } from "./tournament/comparison.ts";
import type { Hooks } from "./tournament/play-out.ts";
import type { RunResult } from "./tournament/result.ts";

export type { GameDefinition } from "../games/definition.ts";
export { InputError } from "../games/input-error.ts";
export type { Strategy } from "../strategies/strategy.ts";
export { defineGame, defineStrategy } from "./define.ts";
export type { LeaderboardRow } from "./tournament/rows.ts";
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

/** `turneu run`. It writes the run folder, and prints nothing. */
export async function runTournament(options: RunOptions = {}): Promise<RunResult> {
  return (await (await import("./tournament/conduct.ts")).conduct("run", options)).result;
}

/** `turneu compare`, with A and B as `entrants`. */
export async function compare(options: RunOptions): Promise<CompareResult> {
  return (await (await import("./tournament/conduct.ts")).conduct("compare", options)).result as CompareResult;
}

export async function hunt(options: Flags & Warner & { bot: string }): Promise<HuntResult> {
  return (await import("./hunt/hunt.ts")).hunt(options);
}

export async function bench(options: Flags & BenchHooks & { entrants?: string[] } = {}): Promise<BenchResult> {
  return (await import("./bench/bench.ts")).bench(options);
}

export async function judge(options: Flags & Warner & { sources: string[] }): Promise<JudgeResult> {
  return (await import("./judge/judge.ts")).judge(options);
}

/** `turneu report`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  return (await import("./report/write-report.ts")).writeReport(folder);
}
