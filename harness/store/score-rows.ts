import type { GameParts } from "../../games/game.ts";
import type { Pairing } from "../core/lineups.ts";
import { everyPairing } from "../core/lineups.ts";
import { itemSize, writeItem } from "../core/meeting.ts";
import { Scorer } from "../core/scorer.ts";
import type { Tally } from "../core/tally.ts";
import type { StoredRun } from "./progress.ts";
import type { StoredGame } from "./read-games.ts";
import { readGames, seatsOf } from "./read-games.ts";

/** A run's rows, those of one board together. */
export function* gamesByBoard(run: StoredRun): Generator<StoredGame[]> {
  let games: StoredGame[] = [];
  for (const game of readGames(run)) {
    if (games.length > 0 && games[0].board !== game.board) {
      yield games;
      games = [];
    }
    games.push(game);
  }
  if (games.length > 0) yield games;
}

/** Adds the rows of one board to a tally. `board` is whatever the game's traits take. */
export function scoreRows(
  tally: Tally,
  game: GameParts & { players: number },
  board: unknown,
  games: StoredGame[],
): void {
  const { players } = game;
  const items = new Float64Array(games.length * itemSize(players));
  for (const [i, row] of games.entries()) writeItem(items, i * itemSize(players), row.forfeits, seatsOf(row));
  const pairs = Array.from({ length: players === 2 ? games.length >> 1 : 0 }, (_, i): Pairing => [2 * i, 2 * i + 1]);
  const lineup = {
    seatings: games.map(({ entrants }) => entrants),
    meetings: players === 1 ? everyPairing(games.length) : pairs,
  };
  new Scorer({ tally }, lineup, game).addBoard(board, items, 0, games[0].board);
}
