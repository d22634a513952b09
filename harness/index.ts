// The library. Each function does what its command does, and prints nothing.
// A bot may import this file for `defineStrategy` alone, so the harness itself loads only when it is first used.

import type * as benchCommand from "./commands/bench/bench.ts";
import type { BisectResult } from "./commands/bisect/bisect.ts";
import type { GameResult } from "./commands/game-result.ts";
import type { DifferenceResult } from "./commands/hunt/difference.ts";
import type { HuntResult } from "./commands/hunt/hunt.ts";
import type { JudgeResult } from "./commands/judge/judge.ts";
import type { Added } from "./commands/league/add.ts";
import type { LeaguePlayed } from "./commands/league/play.ts";
import type { RateResult } from "./commands/rate.ts";
import type * as runResult from "./commands/run/run-result.ts";
import type { TuneResult } from "./commands/tune/tune.ts";
import type {
  BenchOptions,
  BisectOptions,
  CompareOptions,
  HuntOptions,
  JudgeOptions,
  LeagueAddOptions,
  LeaguePlayOptions,
  PlayGameOptions,
  RateOptions,
  RunOptions,
  TuneOptions,
} from "./options.ts";
import type { Comparison } from "./results/comparison.ts";
import type { LeagueResult, LeagueView } from "./results/league/league-result.ts";

export type { GameDefinition, OptionSpec } from "../games/definition.ts";
export type { Outcomes, PictureContext, RankBy, Seat, WhoMoves } from "../games/game.ts";
export { InputError } from "../games/input-error.ts";
export type { Random } from "../games/random.ts";
export { type Callable, defineGame, defineStrategy } from "../strategies/define.ts";
export type { Chooser, Clocks, Context, GameEnd, Strategy, Turn } from "../strategies/strategy.ts";
export { HarnessError } from "./base/errors.ts";
export type { BenchHooks } from "./commands/bench/bench.ts";
export type { BisectResult } from "./commands/bisect/bisect.ts";
export type { GameFault, GameResult, TournamentGame } from "./commands/game-result.ts";
export type { DifferenceResult } from "./commands/hunt/difference.ts";
export type { Finding, HuntResult } from "./commands/hunt/hunt.ts";
export type { JudgeResult } from "./commands/judge/judge.ts";
export type { Added } from "./commands/league/add.ts";
export type { LeaguePlayed } from "./commands/league/play.ts";
export type { RateResult } from "./commands/rate.ts";
export type { RunHooks as Hooks, RunProgress } from "./commands/run/play-tournament.ts";
export type { TuneHooks, TuneProgress, TuneResult } from "./commands/tune/tune.ts";
export type * from "./options.ts";
export type { Grade, TestResult } from "./players/olympiad/judge.ts";
export type { Comparison } from "./results/comparison.ts";
export type { LeagueResult, LeagueRow } from "./results/league/league-result.ts";
export type { BracketRow, BreakdownRow, LeaderboardRow, PairingRow } from "./results/rows.ts";
export type { FirstFault } from "./results/tables.ts";
export type { TunedOption } from "./results/tuning/summary.ts";
export type { WarningListener } from "./session/workspace.ts";
export type { BenchRow } from "./store/bench-file.ts";

/** `Out` is null where `out: false` was given. */
export type RunResult<Out extends string | null = string> = runResult.RunResult<Out>;
export type CompareResult<Out extends string | null = string> = RunResult<Out> & Comparison;
export type BenchResult<Out extends string | null = string> = benchCommand.BenchResult<Out>;

type Unwritten = { out: false };

let loading: Promise<typeof import("./library.ts")> | undefined;

/** Node looks for the file again at each `import()`, which takes longer than a game, so it is asked only once. */
function library() {
  loading ??= import("./library.ts");
  return loading;
}

/** `turneu run`. */
export function runTournament(options: RunOptions & Unwritten): Promise<RunResult<null>>;
export function runTournament(options?: RunOptions): Promise<RunResult>;
export async function runTournament(options: RunOptions = {}): Promise<RunResult<string | null>> {
  return (await library()).run("run", options);
}

/** `turneu compare`, with A and B as `entrants`. */
export function compare(options: CompareOptions & Unwritten): Promise<CompareResult<null>>;
export function compare(options: CompareOptions): Promise<CompareResult>;
export async function compare(options: CompareOptions): Promise<RunResult<string | null>> {
  return (await library()).run("compare", options);
}

export async function tune(options: TuneOptions): Promise<TuneResult> {
  return (await library()).tune(options);
}

/** `turneu league`. */
export const league = {
  async add(folder: string, bots: readonly string[], options: LeagueAddOptions = {}): Promise<Added> {
    return (await library()).addToLeague(folder, bots, options);
  },
  async play(folder: string, options: LeaguePlayOptions = {}): Promise<LeaguePlayed> {
    return (await library()).playLeague(folder, options);
  },
  async show(folder: string, options: LeagueView = {}): Promise<LeagueResult> {
    return (await library()).showLeague(folder, options);
  },
  async retire(folder: string, labels: readonly string[]): Promise<{ league: string; retired: string[] }> {
    return (await library()).retire(folder, [...labels]);
  },
};

/** Plays one game in the calling thread, and writes nothing. */
export async function playGame(options: PlayGameOptions): Promise<GameResult> {
  return (await library()).playGame(options);
}

export function hunt(options: HuntOptions & Required<Pick<HuntOptions, "against">>): Promise<DifferenceResult>;
export function hunt(options: HuntOptions): Promise<HuntResult>;
export async function hunt(options: HuntOptions): Promise<HuntResult | DifferenceResult> {
  return (await library()).hunt(options);
}

export function bench(options: BenchOptions & Unwritten): Promise<BenchResult<null>>;
export function bench(options?: BenchOptions): Promise<BenchResult>;
export async function bench(options: BenchOptions = {}): Promise<BenchResult<string | null>> {
  return (await library()).bench(options);
}

export async function bisect(options: BisectOptions): Promise<BisectResult> {
  return (await library()).bisect(options);
}

export async function judge(options: JudgeOptions): Promise<JudgeResult> {
  return (await library()).judge(options);
}

/** `turneu rate`. */
export async function rate(sources: readonly string[], options: RateOptions = {}): Promise<RateResult> {
  return (await library()).rate(sources, options);
}

/** `turneu report`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  return (await library()).writeReport(folder);
}
