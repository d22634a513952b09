import { join } from "node:path";
import type { GameState } from "../../games/game-state.ts";
import { BrokenGame, isInputError, messageOf, quoted } from "../../games/input-error.ts";
import { seedOfBoard, seedOfChance } from "../core/contestant.ts";
import type { Reason } from "../core/fault.ts";
import { hasLuck } from "../core/luck.ts";
import { boardColumns, FAULT_COLUMNS, gameColumns, seatColumn } from "./columns.ts";
import { encodeCell, numberIn, unescapeFormula } from "./csv.ts";
import { readChunks, splitRows } from "./csv-reader.ts";
import type { Stream } from "./manifest.ts";
import type { StoredRun } from "./progress.ts";
import { damaged } from "./read-stored.ts";

/** A row of games.csv. The lists go by seat; scores, regrets and lucks are NaN where the file has none. */
export interface StoredGame {
  game: number;
  board: number;
  entrants: number[];
  scores: number[];
  regrets: number[];
  lucks: number[];
  /** In microseconds. */
  times: number[];
  reason: Reason;
  /** A bit for each seat that forfeited. */
  forfeits: number;
  moves: string;
  cells: string[];
}

const REASONS = ["finished", "illegal", "timeout", "crash"];

/** The rows under the header, up to the last checkpoint. */
function* readStream(run: StoredRun, name: Stream, columns: string[]): Generator<string[]> {
  const path = join(run.folder, name);
  const size = run.progress.sizes[name];
  let row = 0;
  for (const cells of size > 0 ? splitRows(readChunks(path, size), run.manifest.plan.csv.delimiter) : []) {
    if (++row === 1 && cells.map(unescapeFormula).join() !== columns.join())
      throw damaged(path, `its header is not ${columns.join(", ")}`);
    if (cells.length !== columns.length)
      throw damaged(path, `row ${row} has ${cells.length} cells, not ${columns.length}`);
    if (row > 1) yield cells;
  }
}

export function* readGames(run: StoredRun): Generator<StoredGame> {
  const columns = gameColumns(run.game);
  const { entrants: listed, csv } = run.manifest.plan;
  const written = (label: string) => [...splitRows([`${encodeCell(label, csv.delimiter)}\n`], csv.delimiter)][0][0];
  const byLabel = new Map(listed.map(({ label }, entrant) => [written(label), entrant]));
  const { players } = run.game;
  const at = (field: string) =>
    Array.from({ length: players }, (_, seat) => columns.indexOf(seatColumn(players, seat, field)));
  const [labelsAt, scoresAt, regretsAt, lucksAt] = [
    at(""),
    at("score"),
    players > 2 ? [] : at("regret"),
    hasLuck(run.game) ? at("luck") : [],
  ];
  const timesAt = at("us");
  const [reasonAt, winnerAt, forfeitedAt, movesAt] = ["reason", "winner", "forfeited", "moves"].map((name) =>
    columns.indexOf(name),
  );
  function forfeitsIn(cells: string[]): number {
    if (players > 2) return cells[forfeitedAt].split(" ").reduce((bits, seat) => bits | (1 << (Number(seat) - 1)), 0);
    return players === 1 ? 1 : ({ first: 2, second: 1 }[cells[winnerAt]] ?? 3);
  }
  let game = 0;
  for (const cells of readStream(run, "games.csv", columns)) {
    const figure = (column: number) => numberIn(cells[column]);
    const reason = cells[reasonAt] as Reason;
    const row: StoredGame = {
      game: ++game,
      board: Number(cells[1]),
      entrants: labelsAt.map((column) => byLabel.get(cells[column]) ?? -1),
      scores: scoresAt.map(figure),
      regrets: regretsAt.map(figure),
      lucks: lucksAt.map(figure),
      times: timesAt.map(figure),
      reason,
      forfeits: reason === "finished" ? 0 : forfeitsIn(cells),
      moves: unescapeFormula(cells[movesAt]),
      cells,
    };
    const isSound =
      Number(cells[0]) === game && row.board >= 1 && !row.entrants.includes(-1) && REASONS.includes(reason);
    if (!isSound || (reason === "finished" && row.scores.some(Number.isNaN))) {
      throw damaged(join(run.folder, "games.csv"), `row ${game + 1} is not game ${game} of this run`);
    }
    yield row;
  }
}

/** A row's figures by seat, with 0 for what it lacks. */
export function seatsOf({ entrants, scores, regrets, lucks, times }: StoredGame) {
  return entrants.map((contestant, seat) => ({
    contestant,
    score: scores[seat] || 0,
    regret: regrets[seat] || 0,
    luck: lucks[seat] || 0,
    ms: times[seat] / 1000 || 0,
  }));
}

/** Finds boards in boards.csv by reading on, so it is quick when they are asked for in order. */
export class BoardFinder {
  private readonly run: StoredRun;
  private readonly columns: string[];
  private rows: Generator<string[]> | undefined;
  private last = { number: Infinity, board: undefined as unknown };

  constructor(run: StoredRun) {
    this.run = run;
    this.columns = boardColumns(run.game);
  }

  find(number: number): unknown {
    if (number === this.last.number) return this.last.board;
    const path = join(this.run.folder, "boards.csv");
    if (!this.rows || number < this.last.number) {
      this.close();
      this.rows = readStream(this.run, "boards.csv", this.columns);
    }
    for (let next = this.rows.next(); !next.done; next = this.rows.next()) {
      if (Number(next.value[0]) !== number) continue;
      const record = Object.fromEntries(
        next.value.map((cell, column) => [this.columns[column], unescapeFormula(cell)]),
      );
      try {
        this.last = { number, board: this.run.game.boards.read(record) };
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

export function* gamesWithBoards(run: StoredRun): Generator<[StoredGame, unknown]> {
  const finder = new BoardFinder(run);
  try {
    for (const game of readGames(run)) yield [game, finder.find(game.board)];
  } finally {
    finder.close();
  }
}

export const chanceSeedOf = ({ manifest }: StoredRun, { board }: StoredGame) =>
  seedOfChance(seedOfBoard(manifest.plan.seed, board));

/** The legal move, or the outcome, that games.csv has for this position. The file is blamed if there is none. */
export function readStoredMove(
  { folder }: StoredRun,
  stored: StoredGame,
  position: GameState,
  number: number,
  text: string,
): unknown {
  try {
    return position.read(position.mover(), text);
  } catch (error) {
    if (error instanceof BrokenGame) throw error;
    const why = `game ${stored.game}: move ${number}, ${quoted(text)}, cannot be played: ${messageOf(error)}`;
    throw damaged(join(folder, "games.csv"), why);
  }
}

/** What faults.csv says of these games. */
export function readFaults(run: StoredRun, games: number[]): Map<number, { detail: string; output: string }> {
  const found = new Map<number, { detail: string; output: string }>();
  for (const cells of games.length > 0 ? readStream(run, "faults.csv", FAULT_COLUMNS) : []) {
    const [detail, output] = cells.slice(-2).map(unescapeFormula);
    if (games.includes(Number(cells[0])) && !found.has(Number(cells[0])))
      found.set(Number(cells[0]), { detail, output });
  }
  return found;
}
