import { createContext, Script } from "node:vm";
import { gameCall, memberOfToken } from "../../games/any/guard.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { codeOf } from "../base/errors.ts";
import { durationText } from "../base/units.ts";

/** What to say of a function of the game that has not returned. */
export function endlessText(game: string, token: number, limitMs: number, where = ""): string {
  const member = token === 0 ? "its code" : `${memberOfToken(token)}()`;
  return `the game ${game}: ${member} has not returned${where} within ${durationText(limitMs)}, and may loop for ever`;
}

export function endlessGame(...facts: Parameters<typeof endlessText>): BrokenGame {
  return new BrokenGame(`${endlessText(...facts)}; if it is only slow, give a longer --move-time`);
}

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/** For the calling thread, which no watchdog looks at: stops `work` if the game's code keeps it for too long. */
export function unlessEndless<T>(game: string, limitMs: number, work: () => T): T {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: limitMs, displayErrors: false }) as T;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw endlessGame(game, gameCall.cell[0], limitMs);
  } finally {
    runner.context.work = undefined;
  }
}

/** The same for each call of a part's functions. It is far too slow for the moves of a tournament. */
export function neverEndless<Part extends object>(name: string, limitMs: number, part: Part): Part {
  const members = Object.entries(part).map(([member, call]) => [
    member,
    typeof call === "function" ? (...args: unknown[]) => unlessEndless(name, limitMs, () => call(...args)) : call,
  ]);
  return Object.fromEntries(members) as Part;
}
