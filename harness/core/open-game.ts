import type { Boards, Game, GameParts } from "../../games/game.ts";
import { seededRandom } from "../../games/random.ts";
import { strategiesOf } from "../../strategies/index.ts";
import type { AnyBuiltIn } from "../../strategies/strategy.ts";
import { readSettings } from "../base/settings.ts";
import type { BoardList } from "./batch.ts";
import type { Reports } from "./plan.ts";

/** A game under a plan's options and seed. */
export interface OpenGame extends Game, Omit<GameParts, "players"> {
  /** For opening it again with other options. */
  unopened: Game;
  strategies: AnyBuiltIn[];
  /** Only for a game that a referee program plays. */
  reported?: Reports;
  /** Boards are numbered from 1. A deck is dealt again when it runs out. */
  board(number: number): unknown;
  /** How many boards there are, if the game lists them. */
  deckSize(): number | undefined;
}

function numbered(source: Boards["source"], seed: number): Pick<OpenGame, "board" | "deckSize"> {
  if ("draw" in source)
    return { board: (number) => source.draw(seededRandom(seed, number)), deckSize: () => undefined };
  let dealt: ArrayLike<unknown> | undefined;
  const deck = () => {
    dealt ??= source.deck(seededRandom(seed));
    return dealt;
  };
  return { board: (number) => deck()[(number - 1) % deck().length], deckSize: () => deck().length };
}

/** `options` are text; for one that names a file, that file's contents. */
export function openGame(game: Game, options: Record<string, string>, seed: number): OpenGame {
  const parts = game.create(readSettings(game.options, options));
  const players = parts.players ?? game.players;
  return {
    ...game,
    ...parts,
    players,
    ...numbered(parts.boards.source, seed),
    unopened: game,
    strategies: strategiesOf(game, parts),
  };
}

/** The columns of boards.csv that hold a board. */
export function boardFields({ boards, board }: OpenGame): string[] {
  return Object.keys(boards.record(board(1)));
}

/** Who plays when the user names nobody: those whom the game names, or if they are too few, all who can. */
export function usualEntrants({ entrants, strategies, players }: OpenGame): readonly string[] {
  return entrants.length >= players ? entrants : strategies.map(({ name }) => name);
}

/** Enough boards to know what a game's are like. */
export const SAMPLE_BOARDS = 200;

/** The first boards that a game draws or deals. */
export function generatedBoards({ board }: OpenGame, length = SAMPLE_BOARDS): BoardList {
  return { length, slice: (from, to) => Array.from({ length: to - from }, (_, i) => board(from + i + 1)) };
}
