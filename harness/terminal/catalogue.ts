import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import type { Options } from "../../games/options.ts";
import { FAMILIES } from "../../games/tickets/families.ts";
import { type AnyBuiltIn, strategiesOf } from "../../strategies/index.ts";
import { GAME_FLAGS } from "../input/flags.ts";
import { flagOf } from "../input/settings.ts";
import { withAssets } from "../plan/assets.ts";
import { chooseGame } from "../plan/choose-game.ts";
import { printable } from "./printable.ts";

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

const NAME_WIDTH = 22;

function line(name: string, describe: string): string {
  const wrapped = describe.match(/\S.{0,73}(?=\s|$)/g) ?? [""];
  return `    ${printable(name).padEnd(NAME_WIDTH - 1)} ${wrapped.map(printable).join(`\n${" ".repeat(4 + NAME_WIDTH)}`)}`;
}

export function catalogueText({ games, families }: Awaited<ReturnType<typeof catalogue>>): string {
  const names = (game: (typeof games)[number]) => game.strategies.map(({ describe }) => describe).join();
  const blocks = games.map((game) => {
    const first = games.find((other) => names(other) === names(game));
    const strategies = game.strategies.flatMap(({ name, describe, options }) => [
      line(name, describe),
      ...options.map((option) => line(`  :${option.name}=${option.default ?? "..."}`, option.describe)),
    ]);
    return [
      printable(
        `${game.name} (${game.players === 1 ? "one player" : "two players"})${game.describe && `: ${game.describe}`}`,
      ),
      ...(first === game ? ["  Strategies", ...strategies] : [`  Strategies: those of ${first?.name}`]),
      "  Flags",
      ...game.options.map((option) => line(`${flagOf(option.name)} ${option.default ?? ""}`, option.describe)),
      ...(game.name === "tickets"
        ? ["  Board families", ...families.map(({ name, describe }) => line(name, describe))]
        : []),
    ].join("\n");
  });
  return blocks.join("\n\n");
}
