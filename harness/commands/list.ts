import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import type { Options } from "../../games/options.ts";
import { FAMILIES } from "../../games/tickets/families.ts";
import type { AnyBuiltIn } from "../../strategies/index.ts";
import { strategiesOf } from "../../strategies/index.ts";
import { withAssets } from "../base/assets.ts";
import { chooseGame } from "../session/choose-game.ts";
import { GAME_FLAGS } from "../session/flags.ts";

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

export async function catalogue(only: string | undefined) {
  const chosen =
    only === undefined ? undefined : await withAssets((assets) => chooseGame({ game: only }, GAME_FLAGS, assets));
  const games = chosen
    ? [entryOf(chosen.game, chosen.strategies)]
    : GAMES.map((game) => entryOf(game, strategiesOf(game)));
  const families =
    games[0].name === "tickets" ? Object.entries(FAMILIES).map(([name, { describe }]) => ({ name, describe })) : [];
  return { games, families };
}
