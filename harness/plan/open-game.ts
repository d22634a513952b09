import { completeGame } from "../../games/complete.ts";
import type { Game, Rules } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, quoted, within } from "../../games/input-error.ts";
import { seededRandom } from "../../games/random.ts";
import { type AnyBuiltIn, generalStrategies, strategiesOf } from "../../strategies/index.ts";
import { messageOf } from "../harness-error.ts";
import { didYouMean } from "../input/nearest.ts";
import { readSettings } from "../input/settings.ts";
import { readAsset } from "./assets.ts";
import { codeUrl, importDefault } from "./code.ts";
import type { GamePlan } from "./plan.ts";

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

export async function findGame({ name, file }: Pick<GamePlan, "name" | "file">, assets: string): Promise<Game> {
  if (file) {
    readAsset(assets, file.code.asset);
    const definition = await importDefault(codeUrl(file.code, assets)).catch((error: unknown) => {
      throw new InputError(`${file.spec} cannot load: ${messageOf(error)}`);
    });
    return within(file.spec, () => completeGame(definition));
  }
  const game = GAMES.find((known) => known.name === name);
  if (game) return game;
  const names = GAMES.map((known) => known.name);
  throw new InputError(
    `--game: unknown game ${quoted(name)}${didYouMean(name, names) ?? `; there are ${names.join(", ")}`}`,
  );
}

export function applyOptions(game: Game, plan: GamePlan, seed: number, assets: string): OpenGame {
  const contents = Object.entries(plan.files).map(([name, asset]) => [name, readAsset(assets, asset).toString()]);
  const rules = game.rules(readSettings(game.options, { ...plan.options, ...Object.fromEntries(contents) }));
  const strategies = plan.file ? generalStrategies(game, rules) : strategiesOf(game);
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

export async function openGame(plan: GamePlan, seed: number, assets: string): Promise<OpenGame> {
  return applyOptions(await findGame(plan, assets), plan, seed, assets);
}

/** The columns of boards.csv that hold a board. */
export function boardFields({ rules, board }: OpenGame): string[] {
  return Object.keys(rules.record(board(1)));
}
