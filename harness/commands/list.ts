import { GAMES } from "../../games/index.ts";
import type { Options } from "../../games/options.ts";
import { openGame, type RulesGame } from "../core/open-game.ts";

const optionList = (options: Options = {}) =>
  Object.entries(options).map(([name, { describe, default: usual, kind }]) => ({
    name,
    describe,
    default: kind === "switch" ? null : (usual ?? null),
  }));

function entryOf({ name, players, definition, options, strategies }: RulesGame) {
  return {
    name,
    players,
    describe: definition.describe,
    options: optionList(options),
    strategies: strategies.map(({ name, describe, options }) => ({ name, describe, options: optionList(options) })),
  };
}

/** Describes every built-in game, or only the chosen one. The board families are those of the first game listed. */
export function catalogue(chosen: RulesGame | undefined) {
  const games = chosen ? [chosen] : GAMES.map((game) => openGame(game, {}, 1));
  const families = Object.entries(games[0].definition.boardFamilies ?? {});
  return { games: games.map(entryOf), families: families.map(([name, { describe }]) => ({ name, describe })) };
}
