import type { Strategy } from "../../strategies/strategy.ts";
import { importDefault } from "../base/code.ts";
import { BotFault } from "../core/player.ts";
import { moduleOptions } from "./strategy-options.ts";

export interface Loaded {
  strategy: Strategy;
  options: Record<string, unknown>;
}

/** `games` are the names under which the game at hand is known. */
export async function loadStrategy(url: string, given: Record<string, string>, games: string[]): Promise<Loaded> {
  const strategy = (await importDefault(url)) as (Strategy & { options?: object }) | undefined;
  if (typeof strategy?.start !== "function") {
    throw new BotFault("crash", "its default export must be an object with a start() function");
  }
  const plays = [strategy.game ?? games].flat();
  if (!plays.some((name) => games.includes(name))) {
    throw new BotFault("crash", `it plays ${plays.join(" and ")}, not ${games[0]}; choose the game with --game`);
  }
  return { strategy, options: moduleOptions(strategy.options, given) };
}
