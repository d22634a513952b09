// Reads the boards of stored games from boards.csv.

import { join } from "node:path";
import { isInputError } from "../../games/input-error.ts";
import type { StoredGames } from "./checkpoint.ts";
import { boardColumns } from "./columns.ts";
import { unescapeFormula } from "./csv.ts";
import { readGames, type StoredGame } from "./read-games.ts";
import { damaged } from "./read-stored.ts";
import { readStream } from "./read-stream.ts";

/** Finds boards in boards.csv by reading on, so it is quick when they are asked for in order. */
export class BoardFinder {
  private readonly stored: StoredGames;
  private readonly columns: string[];
  private rows: Generator<string[]> | undefined;
  private last: { number: number; board: unknown } = { number: Infinity, board: undefined };

  constructor(stored: StoredGames) {
    this.stored = stored;
    this.columns = boardColumns(stored.game);
  }

  find(number: number): unknown {
    if (number === this.last.number) return this.last.board;
    const path = join(this.stored.files.folder, "boards.csv");
    if (!this.rows || number < this.last.number) {
      this.close();
      this.rows = readStream(this.stored, "boards.csv", this.columns);
    }
    // A for-of loop would close the rows on leaving.
    for (let next = this.rows.next(); !next.done; next = this.rows.next()) {
      if (Number(next.value[0]) !== number) continue;
      const record = Object.fromEntries(
        next.value.map((cell, column) => [this.columns[column], unescapeFormula(cell)]),
      );
      try {
        this.last = { number, board: this.stored.game.boards.read(record) };
      } catch (error) {
        throw isInputError(error) ? damaged(path, `board ${number}: ${error.message}`) : error;
      }
      return this.last.board;
    }
    throw damaged(path, `it has no board ${number}`);
  }

  close(): void {
    this.rows?.return(undefined);
  }
}

export function* gamesWithBoards(
  stored: StoredGames,
  games: Iterable<StoredGame> = readGames(stored),
): Generator<[StoredGame, unknown]> {
  const finder = new BoardFinder(stored);
  try {
    for (const game of games) yield [game, finder.find(game.board)];
  } finally {
    finder.close();
  }
}
