import { createContext, Script } from "node:vm";
import { gameCall, memberOfToken } from "../../games/any/guard.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { slowdownSoFar } from "../base/core-wait.ts";
import { codeOf } from "../base/errors.ts";
import { durationText } from "../base/units.ts";

/**
 * Words the message for a function of the game that has not returned. A token of 0 means that it is not known which.
 */
export function endlessText(game: string, token: number, limitMs: number, where = ""): string {
  const member = token === 0 ? "its code" : `${memberOfToken(token)}()`;
  return `the game ${game}: ${member} has not returned${where} within ${durationText(limitMs)}, and may loop for ever`;
}

export function endlessGame(...facts: Parameters<typeof endlessText>): BrokenGame {
  return new BrokenGame(`${endlessText(...facts)}; if it is only slow, give a longer --move-time`);
}

/** Only a `vm` script can be given a timeout, so the work is called from one. It is made when first needed. */
let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/** Runs `work`, and stops it if the game's code takes too long. This protects a thread that has no watchdog. */
export function unlessEndless<T>(game: string, limitMs: number, work: () => T): T {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  // A timeout cannot be extended once it runs, so the wait for a core is allowed for beforehand.
  const timeout = Math.min(Math.ceil(limitMs * slowdownSoFar()), 2 ** 31 - 1);
  try {
    return runner.script.runInContext(runner.context, { timeout, displayErrors: false }) as T;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw endlessGame(game, gameCall.cell[0], limitMs);
  } finally {
    runner.context.work = undefined;
  }
}

/**
 * Returns a copy of a part of a game whose functions are each guarded by `unlessEndless`. The guard is far too slow for
 * the moves of a tournament.
 */
export function neverEndless<Part extends object>(name: string, limitMs: number, part: Part): Part {
  const members = Object.entries(part).map(([member, value]) => {
    if (typeof value !== "function") return [member, value];
    const guarded = (...args: unknown[]) => unlessEndless(name, limitMs, () => value(...args));
    return [member, guarded];
  });
  return Object.fromEntries(members) as Part;
}
