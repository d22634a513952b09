// Reads the rows of games.csv back, as far as the last checkpoint.

import { join } from "node:path";
import type { GameState } from "../../games/game-state.ts";
import { BrokenGame, messageOf, quoted } from "../../games/input-error.ts";
import { isFault, REASONS, type Reason } from "../core/fault.ts";
import { upTo } from "../core/lineup.ts";
import type { GameFacts } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { seedsOfBoard } from "../core/seeds.ts";
import type { StoredGames } from "./checkpoint.ts";
import { FAULT_COLUMNS, gameColumns, seatColumn } from "./columns.ts";
import { encodeCell, numberIn, unescapeFormula } from "./csv.ts";
import { splitRows } from "./csv-reader.ts";
import { damaged } from "./read-stored.ts";
import { readStream } from "./read-stream.ts";

/** A row of games.csv. The lists go by seat, and have NaN where the file has no figure. */
export interface StoredGame {
  game: number;
  board: number;
  entrants: number[];
  scores: number[];
  regrets: number[];
  lucks: number[];
  /** These are in microseconds. */
  times: number[];
  reason: Reason;
  /** This has a bit for each seat that forfeited. */
  forfeits: number;
  moves: string;
  cells: string[];
}

export const storedColumns = ({ game, ledger }: StoredGames) => gameColumns(game, ledger.reportedData.names);

/** Returns the labels of the entrants that forfeited each game, by the number of the game. */
function forfeitersIn(stored: StoredGames): Map<string, string[]> {
  const labels = new Map<string, string[]>();
  for (const [game, , strategy] of readStream(stored, "faults.csv", FAULT_COLUMNS)) {
    labels.set(game, [...(labels.get(game) ?? []), strategy]);
  }
  return labels;
}

const seatBits = (seats: number[]) => seats.reduce((bits, seat) => bits | (1 << seat), 0);

/** Gives the function that tells from a forfeited game's cells which seats forfeited it. */
function forfeitsReader(stored: StoredGames, columns: string[]): (cells: string[]) => number {
  const { game } = stored;
  const winnerAt = columns.indexOf("winner");
  const forfeitedAt = columns.indexOf("forfeited");
  if (game.seating.kind === "solo") return () => 0b1;
  if (game.seating.kind === "table") {
    return (cells) => seatBits(cells[forfeitedAt].split(" ").map((seat) => Number(seat) - 1));
  }
  if (!game.isOrderGiven) {
    // The loser has forfeited, and in a draw both have.
    return (cells) => ({ first: 0b10, second: 0b01 })[cells[winnerAt]] ?? 0b11;
  }
  // Under a referee program a bot may forfeit and still win.
  const forfeiters = forfeitersIn(stored);
  const labelsAt = seatPlaces(game, columns, "");
  return (cells) => {
    const labels = forfeiters.get(cells[0]) ?? [];
    return seatBits(upTo(game.players).filter((seat) => labels.includes(cells[labelsAt[seat]])));
  };
}

/** Returns the column of this field for each seat, or an empty list if the file has no such field. */
function seatPlaces(game: GameFacts, columns: string[], field: string): number[] {
  return upTo(game.players)
    .map((seat) => columns.indexOf(seatColumn(game, seat, field)))
    .filter((place) => place >= 0);
}

/** Returns each entrant's place in the plan, by its label as it stands in a cell, where a formula is escaped. */
export function entrantsByCell({ entrants, csv: { delimiter } }: Plan): Map<string, number> {
  const asRead = (label: string) => [...splitRows([`${encodeCell(label, delimiter)}\n`], delimiter)][0][0];
  return new Map(entrants.map(({ label }, entrant) => [asRead(label), entrant]));
}

export function* readGames(stored: StoredGames): Generator<StoredGame> {
  const { game, plan, files } = stored;
  const columns = storedColumns(stored);
  const byLabel = entrantsByCell(plan);
  const labelsAt = seatPlaces(game, columns, "");
  const scoresAt = seatPlaces(game, columns, "score");
  const regretsAt = game.hasSolver ? seatPlaces(game, columns, "regret") : [];
  const lucksAt = game.hasLuck ? seatPlaces(game, columns, "luck") : [];
  const timesAt = seatPlaces(game, columns, "us");
  const reasonAt = columns.indexOf("reason");
  const movesAt = columns.indexOf("moves");
  const forfeitsIn = forfeitsReader(stored, columns);
  let number = 0;
  for (const cells of readStream(stored, "games.csv", columns)) {
    number++;
    const figure = (column: number) => numberIn(cells[column]);
    const reason = cells[reasonAt] as Reason;
    const row: StoredGame = {
      game: number,
      board: Number(cells[1]),
      entrants: labelsAt.map((column) => byLabel.get(cells[column]) ?? -1),
      scores: scoresAt.map(figure),
      regrets: regretsAt.map(figure),
      lucks: lucksAt.map(figure),
      times: timesAt.map(figure),
      reason,
      forfeits: isFault(reason) ? forfeitsIn(cells) : 0,
      moves: unescapeFormula(cells[movesAt]),
      cells,
    };
    const isSound =
      Number(cells[0]) === number && row.board >= 1 && !row.entrants.includes(-1) && REASONS.includes(reason);
    if (!isSound || (!isFault(reason) && row.scores.some(Number.isNaN))) {
      throw damaged(join(files.folder, "games.csv"), `row ${number + 1} is not game ${number} of this run`);
    }
    yield row;
  }
}

/** Yields the games of one board at a time. */
export function* gamesByBoard(stored: StoredGames): Generator<StoredGame[]> {
  let games: StoredGame[] = [];
  for (const game of readGames(stored)) {
    if (games.length > 0 && games[0].board !== game.board) {
      yield games;
      games = [];
    }
    games.push(game);
  }
  if (games.length > 0) yield games;
}

export const chanceSeedOf = ({ plan }: StoredGames, { board }: StoredGame) => seedsOfBoard(plan.seed, board).chance;

/** Reads a stored move or outcome of chance. If it cannot be played in this position, games.csv counts as damaged. */
export function readStoredMove(
  { files }: StoredGames,
  row: StoredGame,
  position: GameState,
  number: number,
  text: string,
): unknown {
  try {
    return position.read(position.mover(), text);
  } catch (error) {
    if (error instanceof BrokenGame) throw error;
    const why = `game ${row.game}: move ${number}, ${quoted(text)}, cannot be played: ${messageOf(error)}`;
    throw damaged(join(files.folder, "games.csv"), why);
  }
}
