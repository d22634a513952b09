// more-moves.csv holds the rest of each game that is too long for its row in games.csv.

import { isCutOff, joinMoves, type LongGame } from "../core/move-log.ts";
import type { StoredGames } from "./checkpoint.ts";
import { MORE_MOVES_COLUMNS } from "./columns.ts";
import { type Cell, unescapeFormula } from "./csv.ts";
import { readGames, type StoredGame } from "./read-games.ts";
import { readStream } from "./read-stream.ts";

/** A spreadsheet's cell holds 32,767 characters, so a game goes on in another row soon after this many. */
const CELL_CHARACTERS = 30_000;

export function moreMovesRows({ game, moreMoves }: LongGame): Cell[][] {
  const rows: Cell[][] = [];
  for (let from = 0; from < moreMoves.length; ) {
    const space = moreMoves.indexOf(" ", from + CELL_CHARACTERS);
    const to = space < 0 ? moreMoves.length : space;
    rows.push([game, moreMoves.slice(from, to)]);
    from = to + 1;
  }
  return rows;
}

/** Gives all the kept moves of games, which must be asked for in their order. */
class WholeMoves {
  private readonly rows: Iterator<string[]>;
  private next: string[] | undefined;

  constructor(stored: StoredGames) {
    const hasFile = stored.files.sizes["more-moves.csv"] > 0;
    this.rows = hasFile ? readStream(stored, "more-moves.csv", MORE_MOVES_COLUMNS) : [].values();
  }

  /** The text still ends with the cut-off mark if the game is beyond the limit, or was stored before version 0.3.0. */
  of({ game, moves }: StoredGame): string {
    if (!isCutOff(moves)) return moves;
    const pieces: string[] = [];
    this.next ??= this.rows.next().value;
    while (this.next && Number(this.next[0]) <= game) {
      if (Number(this.next[0]) === game) pieces.push(unescapeFormula(this.next[1]));
      this.next = this.rows.next().value;
    }
    return pieces.length > 0 ? joinMoves(moves, pieces.join(" ")) : moves;
  }

  close(): void {
    this.rows.return?.();
  }
}

export function wholeMovesOf(stored: StoredGames, row: StoredGame): string {
  const moves = new WholeMoves(stored);
  try {
    return moves.of(row);
  } finally {
    moves.close();
  }
}

/** Yields all games, each with all its kept moves. */
export function* readWholeGames(stored: StoredGames): Generator<StoredGame> {
  const moves = new WholeMoves(stored);
  try {
    for (const game of readGames(stored)) {
      game.moves = moves.of(game);
      yield game;
    }
  } finally {
    moves.close();
  }
}
