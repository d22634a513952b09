import type { Game, Rules } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { seededRandom } from "../../games/random.ts";
import { type AnyBuiltIn, generalStrategies, strategiesOf } from "../../strategies/index.ts";
import { readSettings } from "../base/settings.ts";

/** A game under a plan's options and seed. */
export interface OpenGame {
  game: Game;
  rules: Rules;
  strategies: AnyBuiltIn[];
  /** Boards are numbered from 1. A deck is dealt again when it runs out. */
  board(number: number): unknown;
  /** How many boards there are, if the game lists them. */
  deckSize(): number | undefined;
}

/** `options` are text; for one that names a file, that file's contents. */
export function openGame(game: Game, options: Record<string, string>, seed: number): OpenGame {
  const rules = game.rules(readSettings(game.options, options));
  const strategies = GAMES.includes(game) ? strategiesOf(game) : generalStrategies(game, rules);
  const { boards } = rules;
  if ("draw" in boards) {
    return {
      game,
      rules,
      strategies,
      board: (number) => boards.draw(seededRandom(seed, number)),
      deckSize: () => undefined,
    };
  }
  let dealt: ArrayLike<unknown> | undefined;
  const deck = () => {
    dealt ??= boards.deck(seededRandom(seed));
    return dealt;
  };
  return {
    game,
    rules,
    strategies,
    board: (number) => deck()[(number - 1) % deck().length],
    deckSize: () => deck().length,
  };
}

/** The columns of boards.csv that hold a board. */
export function boardFields({ rules, board }: OpenGame): string[] {
  return Object.keys(rules.record(board(1)));
}
