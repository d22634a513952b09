import type { Game, GameParts, Seat } from "../games/game.ts";
import type { Options } from "../games/options.ts";
import type { Random } from "../games/random.ts";
import type { SharedCache } from "../games/shared-cache.ts";

export interface Context<Settings = Record<string, unknown>> {
  /** Seeded for this game and seat; in [0, 1). */
  random: Random;
  /** What followed the colon in the entrant's spec. The same object in every game of that entrant. */
  options: Settings;
  /** From 0. */
  seat: Seat;
  players: number;
}

/** The clocks of a game in which each seat has a bank of time. All times are in milliseconds. */
export interface Clocks {
  /** What each seat had left when this move began. */
  left: number[];
  /** What a seat gains after each of its moves. */
  increment: number;
}

/** What else a bot may ask while it is to move. Nothing is worked out until it does. */
export interface Turn<Move = unknown> {
  /** Milliseconds until it would forfeit, counting down. */
  readonly timeLeft: number;
  /** Every seat's clock under `--time`. Undefined where only single moves are limited. */
  readonly clocks?: Clocks;
  /** The last move of any seat, or a list of simultaneous ones. Undefined at first, and in a game that hides them. */
  readonly lastMove: Move | Move[] | undefined;
  /** Throws in a game that does not list its moves. */
  legal(): Move[];
  /** Reports numbers of its own, such as `{ nodes: 1200 }`. Their means become the results' `data_` columns. */
  record(numbers: Record<string, number | undefined>): void;
}

/** How a game ended. */
export interface GameEnd {
  seat: Seat;
  /** By seat; null if the opponent forfeited a game of two. */
  scores: number[] | null;
}

/** Answers a view with a move, as a value or as text. */
export type Chooser<View, Move> = {
  // As a method, so that a strategy with moves of its own type is still a strategy.
  choose(view: View, turn: Turn<Move>): Move | string | PromiseLike<Move | string>;
}["choose"];

export interface Strategy<Setup = unknown, View = unknown, Move = unknown, Settings = Record<string, unknown>> {
  /** The game, family of games or list of games that it plays. */
  game: string | readonly string[];
  name?: string;
  /** Its options, with their defaults. */
  options?: object;
  /** Called before the first game. If it throws, the bot cannot start with these options. */
  checkOptions?(options: Settings): unknown;
  /** Called once per game. */
  start(setup: Setup, context: Context<Settings>): Chooser<View, Move> | PromiseLike<Chooser<View, Move>>;
  /** Called after each game that it did not forfeit. */
  end?(ending: GameEnd): unknown;
}

/** For work that serves a whole run, and not one game. */
export interface Thinking {
  /** The entrant's own, and the same in all threads of this machine. */
  cache: SharedCache;
  /** The work counts as the entrant's time, but against no limit. It calls `step` often, to show its progress. */
  offTheClock<T>(work: (step: () => void) => T): T;
}

export interface BuiltIn<Setup, View, Settings = never> extends Strategy<Setup, View, unknown, Settings> {
  game: string;
  name: string;
  describe: string;
  /** Raised whenever the strategy's moves change, so that a run is not resumed with a different player. */
  revision: number;
  options?: Options;
  /** Its set-up is the board and its view a copy of the state, whatever form the game gives them for other players. */
  needsState?: boolean;
  /** Makes a `start` that plays the same moves, and shares its thinking. */
  startWith?(thinkingFor: (options: object) => Thinking): Strategy<Setup, View, unknown, Settings>["start"];
  /** Throws an InputError, before any game, if it cannot play games like this one. */
  accept?(setup: Setup, options: Settings): void;
}

export type AnyBuiltIn = BuiltIn<unknown, unknown, Record<string, unknown>>;

/** Makes a strategy for any game that has what it takes. */
export type General<Settings = never> = (
  game: Pick<Game, "name" | "players">,
  parts: GameParts,
) => BuiltIn<unknown, unknown, Settings> | undefined;
