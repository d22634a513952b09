import { describeThrown, describeValue } from "../base/describe-thrown.ts";
import { messageOf } from "../base/errors.ts";
import { durationText } from "../base/units.ts";

export type Reason = "finished" | "illegal" | "timeout" | "crash";

export interface Fault {
  reason: Exclude<Reason, "finished">;
  detail: string;
  /** The end of what the bot printed. */
  output?: string;
  /** A finer name for the fault, where the kind of entrant has one. */
  rule?: string;
}

/** A player's failure that the harness has already put into words. */
export class BotFault extends Error {
  readonly fault: Fault;

  constructor(reason: Fault["reason"], detail: string, rule?: string) {
    super(detail);
    this.fault = { reason, detail, rule };
  }
}

/** Whatever a player threw, as a fault. */
export function faultOf(error: unknown): Fault {
  return error instanceof BotFault ? error.fault : { reason: "crash", detail: `it threw ${describeThrown(error)}` };
}

export function illegalFault(reply: unknown, why: unknown): Fault {
  return { reason: "illegal", detail: `it sent ${describeValue(reply)}, but ${messageOf(why)}` };
}

const MOVE_LIMIT = "move-limit";

/** Scored as a timeout, though the bot answered every move in time. */
export function moveLimitFault(maxMoves: number): Fault {
  return { reason: "timeout", detail: `it did not finish within the limit of ${maxMoves} moves`, rule: MOVE_LIMIT };
}

export const ranOutOfMoves = (fault: Fault) => fault.rule === MOVE_LIMIT;
export const ranOutOfTime = (fault: Fault) => fault.reason === "timeout" && !ranOutOfMoves(fault);

export function timeoutFault(limitMs: number, inSetUp: boolean): Fault {
  return { reason: "timeout", detail: `it did not ${inSetUp ? "get ready" : "move"} within ${durationText(limitMs)}` };
}

/** Thrown from `start` by a player that is still suffering from its last game. The game begins again, unscored. */
export class RestartGame extends Error {}

/** An entrant as the referee sees it. It plays one game at a time. */
export interface Player {
  /** What a module calls itself, once it is loaded. */
  readonly name?: string;
  /** Gets ready for a game, off the clock. Only a BotFault is held against the bot. */
  prepare(): Promise<void> | undefined;
  start(setup: unknown, seed: number): PromiseLike<unknown> | undefined;
  /** The reply, or a promise of it. */
  move(view: unknown): unknown;
  /** Ends a game, off the clock. It may add to its own `fault`, or resolve to one that came to light only now. */
  finish(fault: Fault | undefined): Promise<Fault | undefined> | undefined;
  /** What it printed since the last call; only the end, if that was much. */
  takeOutput(): string;
  close(): Promise<unknown> | undefined;
}

/** Loading a module or starting an interpreter is not move time, and has at least this long. */
const START_UP_MS = 10_000;

export const startUpMs = (moveTimeMs: number) => Math.max(START_UP_MS, moveTimeMs);

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && value !== null && typeof (value as PromiseLike<unknown>).then === "function";
}
