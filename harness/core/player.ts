import type { Seat } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import type { Fault } from "./fault.ts";
import type { TurnInfo } from "./turn-info.ts";

/** Thrown from `start` by a player that is still suffering from its last game. The game begins again, unscored. */
export class RestartGame extends Error {}

/** What a bot says of itself. */
export interface BotFacts {
  name?: string;
  /** Whether it wants to be told how each game ended. */
  hasEnd?: boolean;
  /** One of our own strategies may ask for a copy of the state in place of the view. */
  needsState?: boolean;
  /** The options that a module declares. Null stands for a value that is no number, text or boolean. */
  defaults?: Record<string, number | string | boolean | null>;
}

/** A bot or a person, as the referee sees it. It plays one game at a time. */
export interface Player {
  /** These are known once it is prepared. */
  readonly facts?: BotFacts;
  /** Whether it has a process or a thread of its own, of which there must not be too many. */
  readonly isProcess?: boolean;
  /** Something odd about it that cost no game. */
  readonly warning?: string;
  /** What its last call took, if the referee's clock does not apply: it runs elsewhere, or is a person. */
  readonly ownMs?: number;
  /** The part of its last move that served the whole run, and that no limit applies to. */
  readonly freeMs?: number;
  /** Gets ready for a game with these options, off the clock. Only a BotFault is held against the bot. */
  prepare(options: Record<string, string>): Promise<void> | undefined;
  start(setup: unknown, seat: Seated): PromiseLike<unknown> | undefined;
  /** The reply, or a promise of it. */
  move(view: unknown): unknown;
  /** Tells it the result, if its facts ask for that. The scores are null if a forfeit left none. */
  end(scores: number[] | null): unknown;
  /** Ends a game, off the clock. It may add to its own `fault`, or resolve to one that came to light only now. */
  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined;
  /** What it printed since the last call; only the end, if that was much. */
  takeOutput(): string;
  close(): Promise<unknown> | undefined;
}

/** What a player is told of its place in a game. */
export interface Seated {
  readonly index: Seat;
  readonly players: number;
  readonly seed: number;
  readonly turn: TurnInfo;
  /** Only our own strategies are shown the board itself. */
  readonly board?: unknown;
  /** A player in this thread leaves its stream of random numbers here, which shows afterwards whether it drew any. */
  random?: Random;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && value !== null && typeof (value as PromiseLike<unknown>).then === "function";
}
