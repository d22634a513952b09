// The library. Each function is what a command calls, and loads its code only when it is first used.

import { messageOf } from "../games/input-error.ts";
import type * as benchResult from "./commands/bench/result.ts";
import type { GameResult } from "./commands/game-result.ts";
import type { HuntResult } from "./commands/hunt/hunt.ts";
import type { JudgeResult } from "./commands/judge.ts";
import type { Added } from "./commands/league/add.ts";
import type { LeaguePlayed } from "./commands/league/play.ts";
import type { LeagueResult } from "./commands/league/show.ts";
import type { Comparison } from "./commands/run/comparison.ts";
import type * as runResult from "./commands/run/result.ts";
import type { TuneResult } from "./commands/tune/tune.ts";
import type {
  BenchOptions,
  CompareOptions,
  HuntOptions,
  JudgeOptions,
  LeagueAddOptions,
  LeaguePlayOptions,
  PlayGameOptions,
  RunOptions,
  TuneOptions,
} from "./options.ts";
import type { Warner } from "./session/make-plan.ts";

export type { GameDefinition, OptionSpec } from "../games/definition.ts";
export type { Outcomes, RankBy, Seat, WhoMoves } from "../games/game.ts";
export { InputError } from "../games/input-error.ts";
export type { Random } from "../games/random.ts";
export { defineGame, defineStrategy } from "../strategies/define.ts";
export type { Chooser, Context, GameEnd, Strategy, Turn } from "../strategies/strategy.ts";
export { HarnessError } from "./base/errors.ts";
export type { BenchHooks } from "./commands/bench/bench.ts";
export type { BenchRow } from "./commands/bench/result.ts";
export type { GameFault, GameResult, TournamentGame } from "./commands/game-result.ts";
export type { Finding, HuntResult } from "./commands/hunt/hunt.ts";
export type { Grade, JudgeResult, TestResult } from "./commands/judge.ts";
export type { Added } from "./commands/league/add.ts";
export type { LeaguePlayed } from "./commands/league/play.ts";
export type { LeagueResult, LeagueRow } from "./commands/league/show.ts";
export type { Comparison } from "./commands/run/comparison.ts";
export type { Hooks, RunProgress } from "./commands/run/play-stages.ts";
export type { FirstFault } from "./commands/run/result.ts";
export type { BracketRow, BreakdownRow, LeaderboardRow, PairingRow } from "./commands/run/rows.ts";
export type { TunedOption } from "./commands/tune/summary.ts";
export type { TuneHooks, TuneProgress, TuneResult } from "./commands/tune/tune.ts";
export type * from "./options.ts";
export type { Warner } from "./session/make-plan.ts";

/** `Out` is null where `out: false` was given. */
export type RunResult<Out extends string | null = string> = runResult.RunResult<Out>;
export type CompareResult<Out extends string | null = string> = RunResult<Out> & Comparison;
export type BenchResult<Out extends string | null = string> = benchResult.BenchResult<Out>;

type Unwritten = { out: false };

/** Loads a part of the library once. Node looks for the file again at each `import()`, which takes longer than a game. */
function lazily<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => (loading ??= load());
}

const runs = /* @__PURE__ */ lazily(() => import("./commands/run/run.ts"));
const games = /* @__PURE__ */ lazily(() => import("./commands/play-game.ts"));
const reports = /* @__PURE__ */ lazily(() => import("./present/add-report.ts"));

const warnOfReport =
  ({ onWarning }: Warner) =>
  (error: unknown) =>
    onWarning?.(`the report failed: ${messageOf(error)}`);

async function run(command: "run" | "compare", options: RunOptions): Promise<RunResult<string | null>> {
  const played = await (await runs()).runCommand(command, options);
  return (await reports()).addRunReport(played.run, played.result, options, warnOfReport(options));
}

/** `turneu run`. It writes the run folder, and prints nothing. */
export function runTournament(options: RunOptions & Unwritten): Promise<RunResult<null>>;
export function runTournament(options?: RunOptions): Promise<RunResult>;
export function runTournament(options: RunOptions = {}): Promise<RunResult<string | null>> {
  return run("run", options);
}

/** `turneu compare`, with A and B as `entrants`. */
export function compare(options: CompareOptions & Unwritten): Promise<CompareResult<null>>;
export function compare(options: CompareOptions): Promise<CompareResult>;
export function compare(options: CompareOptions): Promise<RunResult<string | null>> {
  return run("compare", options);
}

export async function tune(options: TuneOptions): Promise<TuneResult> {
  const tuned = await (await import("./commands/tune/tune.ts")).tune(options);
  return (await reports()).addTuningReport(tuned, options, warnOfReport(options));
}

/** `turneu league`. */
export const league = {
  add: async (folder: string, bots: readonly string[], options: LeagueAddOptions = {}): Promise<Added> =>
    (await import("./commands/league/add.ts")).addToLeague(folder, bots, options),
  play: async (folder: string, options: LeaguePlayOptions = {}): Promise<LeaguePlayed> =>
    (await (await import("./commands/league/play.ts")).playLeague(folder, { ...options })).result,
  show: async (folder: string, options: { anchor?: string; where?: string } = {}): Promise<LeagueResult> =>
    (await (await import("./commands/league/show.ts")).showLeague(folder, options)).result,
  retire: async (folder: string, labels: readonly string[]) =>
    (await import("./commands/league/versions.ts")).retire(folder, [...labels]),
};

/** Plays one game in the calling thread, and writes nothing. */
export async function playGame(options: PlayGameOptions): Promise<GameResult> {
  return (await games()).playGame(options);
}

export async function hunt(options: HuntOptions): Promise<HuntResult> {
  return (await import("./commands/hunt/hunt.ts")).hunt(options);
}

export function bench(options: BenchOptions & Unwritten): Promise<BenchResult<null>>;
export function bench(options?: BenchOptions): Promise<BenchResult>;
export async function bench(options: BenchOptions = {}): Promise<BenchResult<string | null>> {
  const result = await (await import("./commands/bench/bench.ts")).bench(options);
  return (await reports()).addBenchReport(result, options, warnOfReport(options));
}

export async function judge(options: JudgeOptions): Promise<JudgeResult> {
  return (await import("./commands/judge.ts")).judge(options);
}

/** `turneu report`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  return (await import("./present/report/write-report.ts")).writeReport(folder);
}
