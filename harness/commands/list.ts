import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import type { Options } from "../../games/options.ts";
import type { AnyBuiltIn } from "../../strategies/strategy.ts";
import { withAssets } from "../base/assets.ts";
import { openGame } from "../core/open-game.ts";
import { chooseGame } from "../session/choose-game.ts";
import { GAME_FLAGS } from "../session/flags.ts";
import type { Warner } from "../session/make-plan.ts";

const optionList = (options: Options = {}) =>
  Object.entries(options).map(([name, { describe, default: usual, kind }]) => ({
    name,
    describe,
    default: kind === "switch" ? null : (usual ?? null),
  }));

function entryOf(game: Game, strategies: AnyBuiltIn[]) {
  return {
    name: game.name,
    players: game.players,
    describe: game.describe,
    options: optionList(game.options),
    strategies: strategies.map(({ name, describe, options }) => ({ name, describe, options: optionList(options) })),
  };
}

/** Every built-in game, or only the one named. The families are those of the first game listed. */
export async function catalogue(only: string | undefined, warner: Warner) {
  const chosen =
    only === undefined
      ? undefined
      : await withAssets((assets) => chooseGame({ game: only }, GAME_FLAGS, assets, warner));
  const games = chosen
    ? [entryOf(chosen, chosen.strategies)]
    : GAMES.map((game) => entryOf(game, openGame(game, {}, 1).strategies));
  const families = Object.entries((chosen ?? GAMES[0]).boardFamilies ?? {});
  return { games, families: families.map(([name, { describe }]) => ({ name, describe })) };
}
