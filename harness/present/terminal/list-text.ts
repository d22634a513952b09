import { printable } from "../../base/printable.ts";
import { flagOf } from "../../base/settings.ts";
import type { catalogue } from "../../commands/list.ts";
import { LINE_WIDTH, padded, wrappedLines } from "../text-layout.ts";

const INDENT = "    ";
/** The descriptions begin in this column. */
const DESCRIPTION_COLUMN = 26;

function line(name: string, describe: string): string {
  const lines = wrappedLines(describe, LINE_WIDTH - DESCRIPTION_COLUMN);
  const start = padded(`${INDENT}${printable(name)} `, DESCRIPTION_COLUMN);
  return start + lines.join(`\n${" ".repeat(DESCRIPTION_COLUMN)}`);
}

type Catalogue = ReturnType<typeof catalogue>;
type ListedGame = Catalogue["games"][number];

function heading({ name, players, options, describe }: ListedGame): string {
  const seats = ["one player", "two players"][players - 1] ?? `${players} players`;
  const more = options.some((option) => option.name === "players") ? " or more" : "";
  return printable(`${name} (${seats}${more})${describe && `: ${describe}`}`);
}

/** Games that have the same strategies list them only once. */
function strategyLines(game: ListedGame, games: ListedGame[]): string[] {
  const descriptions = ({ strategies }: ListedGame) => strategies.map(({ describe }) => describe).join();
  const first = games.find((other) => descriptions(other) === descriptions(game));
  if (first !== game) return [`  Strategies: those of ${first?.name}`];
  const lines = game.strategies.flatMap(({ name, describe, options }) => [
    line(name, describe),
    ...options.map((option) => line(`  :${option.name}=${option.default ?? "..."}`, option.describe)),
  ]);
  return ["  Strategies", ...lines];
}

export function catalogueText({ games, families }: Catalogue): string {
  const blocks = games.map((game) => [
    heading(game),
    ...strategyLines(game, games),
    "  Flags",
    ...game.options.map((option) => line(`${flagOf(option.name)} ${option.default ?? ""}`, option.describe)),
  ]);
  if (families.length > 0)
    blocks[0].push("  Board families", ...families.map(({ name, describe }) => line(name, describe)));
  return blocks.map((lines) => lines.join("\n")).join("\n\n");
}
