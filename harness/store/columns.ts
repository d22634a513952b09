import { hasLuck } from "../core/luck.ts";
import { boardFields, type OpenGame } from "../core/open-game.ts";

export function gameColumns(game: OpenGame): string[] {
  const traits = Object.keys(game.boards.traits);
  if (game.players === 1)
    return [
      "game",
      "board",
      "strategy",
      "score",
      "reason",
      "time_us",
      "moves",
      "regret",
      ...(hasLuck(game) ? ["luck"] : []),
      ...traits,
    ];
  const both = (name: string) => [`first_${name}`, `second_${name}`];
  return [
    "game",
    "board",
    ...traits,
    "first",
    "second",
    ...both("score"),
    "winner",
    "reason",
    ...both("regret"),
    ...(hasLuck(game) ? both("luck") : []),
    ...both("us"),
    "moves",
  ];
}

export function boardColumns(game: OpenGame): string[] {
  return ["board", ...boardFields(game), "value"];
}

export const FAULT_COLUMNS = ["game", "board", "strategy", "opponent", "move", "reason", "detail", "output"];
