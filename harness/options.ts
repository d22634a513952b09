// The options of the library's functions. They are the commands' flags in camel case, with values as they would be typed.

import type { GameDefinition } from "../games/definition.ts";
import type { RankBy } from "../games/game.ts";
import type { BuiltInGameOptions } from "../games/index.ts";
import type { Strategy } from "../strategies/strategy.ts";
import type { BenchHooks } from "./commands/bench/bench.ts";
import type { LeagueHooks } from "./commands/league/play.ts";
import type { RunHooks } from "./commands/run/play-tournament.ts";
import type { TuneHooks } from "./commands/tune/tune.ts";
import type { WarningListener } from "./session/workspace.ts";

/** A spec, as on the command line, or a strategy itself. */
export type Bot = string | Strategy<never, never, unknown, never>;

/** A name or a file, as on the command line, or a definition itself. */
export type GameChoice =
  string | (Pick<GameDefinition, "name"> & Record<"board" | "start" | "turn" | "play" | "score", unknown>);

export interface GameOptions extends BuiltInGameOptions {
  game?: GameChoice;
  /** A whole number, or a large seed that turneu has drawn. */
  seed?: number | string;
  players?: number;
  /** The encoding of text files that are not UTF-8, such as `"windows-1251"`. */
  encoding?: string;
  /** The options of a game of your own. */
  [flag: string]: unknown;
}

export interface LimitOptions {
  /** Such as `"200ms"`. */
  moveTime?: string;
  /** Such as `"10s+100ms"`. */
  time?: string | number;
  setupTime?: string | number;
  startUpTime?: string | number;
  /** Such as `"256MB"`. */
  memory?: string;
  isolate?: boolean;
  /** A shell command that builds the bots. */
  build?: string;
  sandbox?: boolean;
}

export interface OutOptions {
  /** A folder, or false to write nothing. */
  out?: string | false;
  force?: boolean;
  csvDelimiter?: string;
  csvDecimal?: "." | ",";
  csvBom?: boolean;
}

export interface Flags extends GameOptions, LimitOptions, OutOptions, WarningListener {
  boards?: number | "all";
  boardsFile?: string;
  workers?: number;
}

export interface RunOptions extends Flags, RunHooks {
  entrants?: readonly Bot[];
  format?: "round-robin" | "gauntlet" | "knockout";
  rankBy?: RankBy;
  report?: boolean;
  resume?: string;
  acceptChanges?: boolean;
  maxTimeouts?: number;
  keepGoing?: boolean;
  gameTime?: string | number;
  queue?: string;
}

export interface CompareOptions extends RunOptions {
  against?: Bot | readonly Bot[];
  elo0?: number;
  elo1?: number;
  alpha?: number;
  beta?: number;
  maxBoards?: number;
  require?: "stronger" | "not-weaker";
}

export interface TuneOptions extends Flags, TuneHooks {
  bot?: Bot;
  /** Such as `["depth=1..6", "w=0.0..2.0"]`. */
  param?: string | readonly string[];
  against?: Bot | readonly Bot[];
  from?: string | readonly string[];
  games?: number;
  for?: string;
  checkBoards?: number;
  rankBy?: RankBy;
  report?: boolean;
  resume?: string;
  acceptChanges?: boolean;
  queue?: string;
}

export interface LeagueAddOptions extends GameOptions, LimitOptions, WarningListener {
  note?: string;
  keepGoing?: boolean;
  with?: string | readonly string[];
  boardsFile?: string;
  rankBy?: RankBy;
}

export interface LeaguePlayOptions extends LeagueHooks, WarningListener {
  acceptChanges?: boolean;
  games?: number;
  for?: string;
  workers?: number;
  queue?: string;
}

export interface PlayGameOptions extends GameOptions, LimitOptions, WarningListener {
  /** By seat. */
  bots: readonly Bot[];
  /** For a built-in game, the fields of boards.csv. Without it, `seed` draws one. */
  board?: unknown;
}

export interface HuntOptions extends Flags {
  bot: Bot;
  /** With this, the hunt is for a board on which the two choose differently. */
  against?: Bot;
  timeLimit?: string;
  /** As JSON. */
  board?: string;
}

export interface BenchOptions extends Flags, BenchHooks {
  entrants?: readonly string[];
  save?: string;
  against?: string;
  /** In percent. */
  threshold?: number | string;
  check?: "speed" | "strength";
  strengthTime?: string;
  timeLimit?: string;
  report?: boolean;
}

export interface BisectOptions extends Flags, BenchHooks {
  threshold?: number | string;
  check?: "speed" | "strength";
  strengthTime?: string;
  timeLimit?: string;
  bot: string;
  good: string;
  bad?: string;
}

export interface JudgeOptions extends Flags {
  sources: string[];
  feedback?: string;
  opponent?: "optimal" | "random";
  timeLimit?: string;
}

export interface RateOptions extends OutOptions, WarningListener {
  /** A name, or one with its rating, such as `"Stockfish=3000"`. */
  anchor?: string;
  /** Such as `["bot=old bot", "monday:greedy=baseline"]`. */
  rename?: string | readonly string[];
  poolAnyway?: boolean;
  ignoreSeats?: boolean;
  report?: boolean;
  encoding?: string;
  /** These name the columns of a CSV file. `board` may also name a PGN tag, or be `"none"`. */
  first?: string;
  second?: string;
  result?: string;
  firstScore?: string;
  secondScore?: string;
  board?: string;
  best?: "highest" | "lowest";
  /** These say how a CSV file spells the first player's results. */
  win?: string;
  draw?: string;
  loss?: string;
}
