// Reads games.csv, boards.csv and faults.csv back, as far as the last checkpoint.

import { join } from "node:path";
import type { GameState } from "../../games/game-state.ts";
import { BrokenGame, isInputError, messageOf, quoted } from "../../games/input-error.ts";
import { isFault, REASONS, type Reason } from "../core/fault.ts";
import type { GameData } from "../core/game-record.ts";
import { upTo } from "../core/lineup.ts";
import type { GameFacts, OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { type DataNames, type RefereedGame, valueOnBoard } from "../core/reported-data.ts";
import type { PlayedBoard } from "../core/scorer.ts";
import { Scoresheet } from "../core/scoresheet.ts";
import { seedsOfBoard } from "../core/seeds.ts";
import type { StoredGames } from "./checkpoint.ts";
import {
  boardColumns,
  dataColumn,
  dataNameOf,
  FAULT_COLUMNS,
  gameColumns,
  seatColumn,
  seatDataColumn,
} from "./columns.ts";
import { encodeCell, numberIn, unescapeFormula } from "./csv.ts";
import { readChunks, splitRows } from "./csv-reader.ts";
import type { Stream } from "./file-names.ts";
import { damaged } from "./read-stored.ts";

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
  /** A bit for each seat that forfeited. */
  forfeits: number;
  moves: string;
  cells: string[];
}

export const storedColumns = ({ game, ledger }: StoredGames) => gameColumns(game, ledger.reportedData.names);

function rowsOf({ files, plan }: StoredGames, name: Stream): Generator<string[]> {
  return splitRows(readChunks(join(files.folder, name), files.sizes[name]), plan.csv.delimiter);
}

/** The rows under the header. */
export function* readStream(stored: StoredGames, name: Stream, columns: string[]): Generator<string[]> {
  if (stored.ledger.games === 0) return;
  const path = join(stored.files.folder, name);
  let row = 0;
  for (const cells of rowsOf(stored, name)) {
    row++;
    if (row === 1 && cells.map(unescapeFormula).join() !== columns.join()) {
      throw damaged(path, `its header is not ${columns.join(", ")}`);
    }
    if (cells.length !== columns.length)
      throw damaged(path, `row ${row} has ${cells.length} cells, not ${columns.length}`);
    if (row > 1) yield cells;
  }
}

/** The names of the reported numbers, as the header of games.csv has them. Older checkpoints do not list them. */
export function dataNamesInHeader(stored: StoredGames): DataNames {
  const { game } = stored;
  const [header = []] = rowsOf(stored, "games.csv");
  const ours = gameColumns(game, { game: [], seat: [] });
  const firstSeatAt = header.indexOf(seatColumn(game, 0, ""));
  const added = [...header.map(unescapeFormula).entries()].filter(([, column]) => !ours.includes(column));
  if (game.seating.kind === "solo") {
    const names = added.map(([, column]) => dataNameOf(column));
    return game.kind === "rules" ? { game: [], seat: names } : { game: names, seat: [] };
  }
  const ofSeats = added.filter(([at]) => at > firstSeatAt).filter((_, i) => i % game.players === 0);
  const [before, after] = seatColumn(game, 0, "?").split("?");
  return {
    game: added.filter(([at]) => at < firstSeatAt).map(([, column]) => dataNameOf(column)),
    seat: ofSeats.map(([, column]) => dataNameOf(column.slice(before.length, column.length - after.length))),
  };
}

/** The labels of those who forfeited, by the number of the game. */
function forfeitersIn(stored: StoredGames): Map<string, string[]> {
  const labels = new Map<string, string[]>();
  for (const [game, , strategy] of readStream(stored, "faults.csv", FAULT_COLUMNS)) {
    labels.set(game, [...(labels.get(game) ?? []), strategy]);
  }
  return labels;
}

/** Gives the function that tells from a forfeited game's cells which seats forfeited it. */
function forfeitsReader(stored: StoredGames, columns: string[]): (cells: string[]) => number {
  const { game } = stored;
  const winnerAt = columns.indexOf("winner");
  const forfeitedAt = columns.indexOf("forfeited");
  if (game.seating.kind === "solo") return () => 0b1;
  if (game.seating.kind === "table") {
    return (cells) => cells[forfeitedAt].split(" ").reduce((bits, seat) => bits | (1 << (Number(seat) - 1)), 0);
  }
  if (!game.isOrderGiven) return (cells) => ({ first: 0b10, second: 0b01 })[cells[winnerAt]] ?? 0b11;
  // Under a referee program a bot may forfeit and still win.
  const forfeiters = forfeitersIn(stored);
  const labelsAt = seatPlaces(game, columns, "");
  return (cells) =>
    labelsAt.reduce(
      (bits, column, seat) => bits | (Number(forfeiters.get(cells[0])?.includes(cells[column])) << seat),
      0,
    );
}

function seatPlaces(game: GameFacts, columns: string[], field: string): number[] {
  return upTo(game.players)
    .map((seat) => columns.indexOf(seatColumn(game, seat, field)))
    .filter((place) => place >= 0);
}

/** Each entrant's place in the plan, by its label as a stored cell has it. */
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

/** The rows of one board after another. */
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

/** Turns rows back into the figures that were counted when their games were played. */
export class GameReader {
  private readonly game: OpenGame;
  private readonly names: DataNames;
  private readonly places: Map<string, number>;

  constructor(stored: StoredGames) {
    this.game = stored.game;
    this.names = stored.ledger.reportedData.names;
    this.places = new Map(storedColumns(stored).map((column, place) => [column, place]));
  }

  private numberAt({ cells }: StoredGame, column: string): number {
    return numberIn(cells[this.places.get(column) ?? -1]);
  }

  private data(row: StoredGame): GameData {
    const numbers = (names: string[], columnOf: (name: string) => string) => {
      const values = names.map((name) => [name, this.numberAt(row, columnOf(name))] as const);
      return Object.fromEntries(values.filter(([, value]) => !Number.isNaN(value)));
    };
    return {
      game: numbers(this.names.game, dataColumn),
      seats: row.entrants.map((_, seat) => numbers(this.names.seat, (name) => seatDataColumn(this.game, seat, name))),
    };
  }

  /** The seed that a referee program drew for a game, if it said so. */
  drawnSeed({ cells }: StoredGame): string | undefined {
    return this.game.isUnseeded ? unescapeFormula(cells[this.places.get("seed") ?? -1]) || undefined : undefined;
  }

  /** A figure that the row lacks is 0. */
  figures(row: StoredGame): RefereedGame {
    const seats = row.entrants.map((entrant, seat) => ({
      entrant,
      score: row.scores[seat] || 0,
      regret: row.regrets[seat] || 0,
      luck: row.lucks[seat] || 0,
      ms: row.times[seat] / 1000 || 0,
    }));
    const hasData = this.names.game.length + this.names.seat.length > 0;
    return {
      forfeits: row.forfeits,
      isUnscored: row.scores.some(Number.isNaN),
      seats,
      data: hasData ? this.data(row) : undefined,
    };
  }

  playedBoard(rows: StoredGame[]): PlayedBoard {
    return {
      number: rows[0].board,
      games: rows.map(({ entrants }) => entrants),
      sheet: Scoresheet.of(
        this.game,
        rows.map((row) => this.figures(row)),
      ),
      traits: Object.keys(this.game.boards.traits).map((name) => this.numberAt(rows[0], name)),
    };
  }

  /** The names of the game's own traits, and of those that its referee reports. */
  get traitNames(): string[] {
    return [...Object.keys(this.game.boards.traits), ...this.names.game];
  }

  /** One of those traits, on the board of these rows. */
  trait(rows: StoredGame[], name: string): number {
    if (!this.names.game.includes(name)) return this.numberAt(rows[0], name);
    return valueOnBoard(
      rows.map((row) => ({ data: this.data(row) })),
      name,
    );
  }
}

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

export const chanceSeedOf = ({ plan }: StoredGames, { board }: StoredGame) => seedsOfBoard(plan.seed, board).chance;

/** The legal move, or the outcome, that games.csv has for this position. The file is blamed if there is none. */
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
