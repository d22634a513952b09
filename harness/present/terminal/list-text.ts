import { printable } from "../../base/printable.ts";
import { flagOf } from "../../base/settings.ts";
import type { catalogue } from "../../commands/list.ts";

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
        `${game.name} (${["one player", "two players"][game.players - 1] ?? `${game.players} players`}${game.options.some(({ name }) => name === "players") ? " or more" : ""})${game.describe && `: ${game.describe}`}`,
      ),
      ...(first === game ? ["  Strategies", ...strategies] : [`  Strategies: those of ${first?.name}`]),
      "  Flags",
      ...game.options.map((option) => line(`${flagOf(option.name)} ${option.default ?? ""}`, option.describe)),
      ...(game === games[0] && families.length > 0
        ? ["  Board families", ...families.map(({ name, describe }) => line(name, describe))]
        : []),
    ].join("\n");
  });
  return blocks.join("\n\n");
}
