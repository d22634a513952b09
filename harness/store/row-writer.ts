import { InputError } from "../../games/input-error.ts";
import type { TextBuffer } from "../base/text-buffer.ts";
import type { Wanted } from "../core/batch.ts";
import type { GameRecord, Sink } from "../core/game-record.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { NO_DATA_NAMES } from "../core/reported-data.ts";
import { traitsOf } from "../core/scorer.ts";
import { CellWriter, type Encoded } from "./cell-writer.ts";
import { type GameRow, gameCells } from "./columns.ts";
import type { Cell } from "./csv.ts";

export const MAX_BOARD_BYTES = 1 << 20;

export interface RowBuffers {
  games: TextBuffer;
  boards: TextBuffer;
}

/** Writes the rows of games.csv and boards.csv in the thread that plays the games. */
export class RowWriter implements Sink {
  private readonly game: OpenGame;
  private readonly cells: CellWriter;
  private readonly labels: Encoded[];
  private readonly cellsOf: (row: GameRow) => Cell[];
  /** The traits of the board with this number are kept, since all its games repeat them. */
  private traitsBoard = 0;
  private traits: number[] = [];
  private out!: RowBuffers;
  private wanted: Wanted = {};

  constructor({ entrants, csv }: Pick<Plan, "entrants" | "csv">, game: OpenGame) {
    this.game = game;
    this.cells = new CellWriter(csv);
    this.labels = entrants.map(({ label }) => this.cells.encoded(label));
    this.cellsOf = gameCells(game, NO_DATA_NAMES, entrants);
  }

  /** Begins a batch. */
  into(out: RowBuffers, wanted: Wanted): this {
    this.out = out;
    this.wanted = wanted;
    this.traitsBoard = 0;
    return this;
  }

  addGame(record: GameRecord): void {
    if (!this.wanted.gameRows) return;
    const { kind } = this.game.seating;
    if (kind === "pair") this.addPairGame(record);
    else if (kind === "solo") this.addSoloGame(record);
    else this.addAnyGame(record);
  }

  /** The plain way, which goes by the list of columns. A test holds the two faster ones to the same bytes. */
  addAnyGame(record: GameRecord): void {
    const { cells } = this;
    const { number, boardNumber, forfeits, isUnscored, reason, seats, moves } = record;
    const row = {
      number,
      boardNumber,
      forfeits,
      isUnscored,
      reason,
      seats,
      traits: this.traitsIn(record),
      moves: moves.column.text(),
    };
    cells.open(this.out.games);
    for (const cell of this.cellsOf(row)) {
      if (typeof cell === "number") cells.number(cell);
      else cells.text(cell ?? "");
    }
    this.endRow(this.out.games);
  }

  private addSoloGame(record: GameRecord): void {
    const { cells, game } = this;
    const { fault } = record;
    const isFinished = fault === undefined;
    const seat = record.seats[0];
    cells.open(this.out.games);
    cells.number(record.number);
    cells.number(record.boardNumber);
    cells.prepared(this.labels[seat.entrant]);
    cells.optional(isFinished, seat.score);
    cells.word(record.reason);
    cells.microseconds(seat.ms);
    cells.textFrom(record.moves.column);
    cells.optional(isFinished && game.hasSolver, seat.regret);
    if (game.hasLuck) cells.optional(isFinished, seat.luck);
    this.writeTraits(record);
    this.endRow(this.out.games);
  }

  private addPairGame(record: GameRecord): void {
    const { cells, game } = this;
    const { seats, fault } = record;
    const isFinished = fault === undefined;
    const hasRegret = isFinished && game.hasSolver;
    const first = seats[0];
    const second = seats[1];
    cells.open(this.out.games);
    cells.number(record.number);
    cells.number(record.boardNumber);
    this.writeTraits(record);
    cells.prepared(this.labels[first.entrant]);
    cells.prepared(this.labels[second.entrant]);
    cells.optional(isFinished, first.score);
    cells.optional(isFinished, second.score);
    cells.word(winnerOfPair(record));
    cells.word(record.reason);
    cells.optional(hasRegret, first.regret);
    cells.optional(hasRegret, second.regret);
    if (game.hasLuck) for (const { luck } of seats) cells.optional(isFinished, luck);
    cells.microseconds(first.ms);
    cells.microseconds(second.ms);
    cells.textFrom(record.moves.column);
    this.endRow(this.out.games);
  }

  beginBoard({ board, boardNumber, perfectPlay }: GameRecord): void {
    if (!this.wanted.boardRows) return;
    const { cells, game, out } = this;
    const fields = game.boards.record(board);
    cells.open(out.boards);
    cells.number(boardNumber);
    for (const name of Object.keys(fields)) this.writeField(fields[name]);
    if (perfectPlay && game.kind === "rules") cells.number(perfectPlay.value(game.boards.start(board)));
    else cells.text("");
    if (cells.at - out.boards.length >= MAX_BOARD_BYTES)
      throw new InputError(`board ${boardNumber} is larger than 1MB`);
    this.endRow(out.boards);
  }

  private writeField(field: unknown): void {
    const { cells } = this;
    if (typeof field === "number") cells.number(field);
    else if (typeof field === "string" && /^-\d+$/.test(field)) cells.word(field);
    else if (typeof field === "string") cells.text(field);
    else if (!(Array.isArray(field) && cells.wholeNumbers(field))) cells.text(JSON.stringify(field));
  }

  private traitsIn({ board, boardNumber }: GameRecord): number[] {
    if (this.traitsBoard !== boardNumber) {
      this.traitsBoard = boardNumber;
      this.traits = traitsOf(this.game, board);
    }
    return this.traits;
  }

  private writeTraits(record: GameRecord): void {
    const traits = this.traitsIn(record);
    for (let i = 0; i < traits.length; i++) this.cells.number(traits[i]);
  }

  private endRow(buffer: TextBuffer): void {
    this.cells.endRow();
    buffer.length = this.cells.at;
  }
}

/** This is the fast twin of the scoresheet's ranks. Between two players of a game of rules, the higher score wins. */
function winnerOfPair({ seats, fault, forfeiter }: GameRecord): string {
  if (fault) return forfeiter === 0 ? "second" : "first";
  if (seats[0].score === seats[1].score) return "draw";
  return seats[0].score > seats[1].score ? "first" : "second";
}
