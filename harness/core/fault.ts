import { messageOf } from "../../games/input-error.ts";
import { describeThrown, describeValue } from "../base/describe-thrown.ts";
import { wayOut } from "../base/errors.ts";
import { durationText } from "../base/units.ts";
import type { TimeLimits } from "./plan.ts";

/** How a game ended. Several players who reach the move limit keep their scores as they stand. */
export const REASONS = ["finished", "move-limit", "illegal", "timeout", "crash"] as const;
export type Reason = (typeof REASONS)[number];

export const isFault = (reason: Reason) => reason !== "finished" && reason !== "move-limit";

export interface Fault {
  reason: Exclude<Reason, "finished" | "move-limit">;
  detail: string;
  /** This is the end of what the bot printed. */
  output?: string;
  /** Some kinds of entrant name the rule that was broken, which says more than the reason does. */
  rule?: string;
}

/** This error is thrown for a player's failure that the harness has already put into words. */
export class BotFault extends Error {
  readonly fault: Fault;

  constructor(reason: Fault["reason"], detail: string, rule?: string) {
    super(detail);
    this.fault = { reason, detail, rule };
  }
}

/** Turns whatever a player threw into a fault. */
export function faultOf(error: unknown): Fault {
  if (error instanceof BotFault) return error.fault;
  const advice = error instanceof Error ? wayOut(error) : "";
  return { reason: "crash", detail: `it threw ${describeThrown(error)}${advice}` };
}

export function illegalFault(reply: unknown, why: unknown): Fault {
  return { reason: "illegal", detail: `it sent ${describeValue(reply)}, but ${messageOf(why)}` };
}

/** A fault has this rule if a referee program reported it. */
export const BY_REFEREE = "referee";

const MOVE_LIMIT = "move-limit";

/** Someone who plays alone and reaches the move limit has timed out, though it answered every move in time. */
export function moveLimitFault(maxMoves: number): Fault {
  return { reason: "timeout", detail: `it did not finish within the limit of ${maxMoves} moves`, rule: MOVE_LIMIT };
}

export const ranOutOfMoves = (fault: Fault) => fault.rule === MOVE_LIMIT;
export const ranOutOfTime = (fault: Fault) => fault.reason === "timeout" && !ranOutOfMoves(fault);

/** Runtimes say in these ways that a program did not get the memory that it asked for. */
const OUT_OF_MEMORY = /out ?of ?memory|cannot (map|allocate)|failed to map|bad_alloc|MemoryError|allocation.* failed/i;

export const ranOutOfMemory = ({ detail, output = "" }: Fault) => OUT_OF_MEMORY.test(detail + output);

/** A fault has this rule if the bot was not even asked, since it had kept timing out. */
export const GIVEN_UP = "given-up";

/** A duty is something that a player is asked to do, in the words that a message uses for it. */
export type Duty = "get ready" | "move" | "take the result";

export function timeoutFault(limitMs: number, duty: Duty, { bank }: Partial<TimeLimits> = {}): Fault {
  const limit = durationText(Math.ceil(limitMs));
  // A move's limit is what was left in the bank, unless the cap on a single move was lower.
  const ranOutOfBank = bank !== undefined && duty === "move" && limitMs !== bank.mostMs;
  const allowance = ranOutOfBank ? `the ${limit} left on its clock` : limit;
  return { reason: "timeout", detail: `it did not ${duty} within ${allowance}` };
}
