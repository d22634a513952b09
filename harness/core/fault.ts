import { messageOf } from "../../games/input-error.ts";
import { describeThrown, describeValue } from "../base/describe-thrown.ts";
import { wayOut } from "../base/errors.ts";
import { durationText } from "../base/units.ts";
import type { TimeLimits } from "./plan.ts";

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
  return error instanceof BotFault
    ? error.fault
    : { reason: "crash", detail: `it threw ${describeThrown(error)}${error instanceof Error ? wayOut(error) : ""}` };
}

export function illegalFault(reply: unknown, why: unknown): Fault {
  return { reason: "illegal", detail: `it sent ${describeValue(reply)}, but ${messageOf(why)}` };
}

/** The rule of a fault that a referee program has reported. */
export const BY_REFEREE = "referee";

const MOVE_LIMIT = "move-limit";

/** Scored as a timeout, though the bot answered every move in time. */
export function moveLimitFault(maxMoves: number): Fault {
  return { reason: "timeout", detail: `it did not finish within the limit of ${maxMoves} moves`, rule: MOVE_LIMIT };
}

export const ranOutOfMoves = (fault: Fault) => fault.rule === MOVE_LIMIT;
export const ranOutOfTime = (fault: Fault) => fault.reason === "timeout" && !ranOutOfMoves(fault);

/** What a player may be asked to do. */
export type Duty = "get ready" | "move" | "take the result";

export function timeoutFault(limitMs: number, duty: Duty, { bank }: Partial<TimeLimits> = {}): Fault {
  const limit = durationText(Math.ceil(limitMs));
  const isBank = bank && duty === "move" && limitMs !== bank.mostMs;
  return {
    reason: "timeout",
    detail: `it did not ${duty} within ${isBank ? `the ${limit} left on its clock` : limit}`,
  };
}
