import type { Strategy } from "../../strategies/strategy.ts";
import { importDefault } from "../base/code.ts";
import { BotFault } from "../core/fault.ts";
import { moduleOptions } from "./strategy-options.ts";
import { StrategyPlayer } from "./strategy-player.ts";

/** `games` are the names under which the game at hand is known. */
export function checkStrategy(given: unknown, games: string[]): Strategy {
  const strategy = given as Strategy | undefined;
  if (typeof strategy?.start !== "function") {
    throw new BotFault("crash", "its default export must be an object with a start() function");
  }
  const plays = [strategy.game ?? games].flat();
  if (!plays.some((name) => games.includes(name))) {
    throw new BotFault("crash", `it plays ${plays.join(" and ")}, not ${games[0]}; choose the game with --game`);
  }
  return strategy;
}

export async function loadStrategy(url: string, games: string[]): Promise<StrategyPlayer> {
  const strategy = checkStrategy(await importDefault(url), games);
  return new StrategyPlayer(strategy, (given) => moduleOptions(strategy.options, given));
}
