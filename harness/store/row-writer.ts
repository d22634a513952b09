import { InputError } from "../../games/input-error.ts";
import type { TextBuffer } from "../base/text-buffer.ts";
import type { Contestant } from "../core/contestant.ts";
import type { GameRecord, SeatRecord, Sink } from "../core/game-record.ts";
import { hasLuck } from "../core/luck.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Entrant, Plan } from "../core/plan.ts";
import type { Encoded } from "./cell-writer.ts";
import { CellWriter } from "./cell-writer.ts";
import type { GameColumn, GameRow } from "./columns.ts";
import { gameColumnsOf } from "./columns.ts";

export const MAX_BOARD_BYTES = 1 << 20;

/** Writes the rows of games.csv and boards.csv. */
export class RowWriter implements Sink {
  private readonly game: OpenGame;
  private readonly entrants: Entrant[];
  private readonly cells: CellWriter;
  private readonly labels: Encoded[];
  private readonly hasRegret: boolean;
  private readonly hasLuck: boolean;
  private readonly traits: number[] = [];
  private traitsOf = 0;
  private columns: GameColumn[] | undefined;
  private out!: { games: TextBuffer; boards: TextBuffer };
  private contestants: Contestant[] = [];

  constructor({ entrants, csv }: Pick<Plan, "entrants" | "csv">, game: OpenGame) {
    this.entrants = entrants;
    this.game = game;
    this.cells = new CellWriter(csv);
    this.labels = entrants.map(({ label }) => this.cells.encoded(label));
    this.hasLuck = hasLuck(game);
    this.hasRegret = game.solve !== undefined;
  }

  /** Begins a batch. */
  into(out: { games: TextBuffer; boards: TextBuffer }, contestants: Contestant[]): this {
    this.out = out;
    this.contestants = contestants;
    this.traitsOf = 0;
    return this;
  }

  addGame(record: GameRecord): void {
    // Only the run's own thread knows the columns for what a referee program reports.
    if (this.game.reported) return;
    if (record.seats.length > 2) this.addAnyGame(record);
    else this.addSmallGame(record);
  }

  /** The plain way, which is the only one for three players or more. */
  addAnyGame({ number, boardNumber, board, forfeits, fault, seats, moves }: GameRecord): void {
    const { cells, game } = this;
    const row: GameRow = {
      ...{ number, boardNumber, forfeits, reason: fault?.reason ?? "finished", moves: moves.column.text() },
      traits: Object.fromEntries(Object.entries(game.boards.traits).map(([name, { of }]) => [name, of(board)])),
      seats: seats.map(({ score, regret, luck, ms, contestant }) => ({
        score,
        regret,
        luck,
        ms,
        label: this.entrants[this.contestants[contestant].entrant].label,
      })),
    };
    this.columns ??= gameColumnsOf(game);
    cells.open(this.out.games);
    for (const [, cellOf] of this.columns) {
      const cell = cellOf(row);
      if (typeof cell === "number") cells.number(cell);
      else cells.text(cell ?? "");
    }
    this.close(this.out.games);
  }

  private addSmallGame(record: GameRecord): void {
    const { cells } = this;
    const { seats, fault } = record;
    const finished = fault === undefined;
    const hasRegret = finished && this.hasRegret;
    const first = seats[0];
    cells.open(this.out.games);
    cells.number(record.number);
    cells.number(record.boardNumber);
    if (seats.length === 1) {
      this.writeLabel(first);
      cells.optional(finished, first.score);
      cells.word(fault?.reason ?? "finished");
      cells.microseconds(first.ms);
      cells.textFrom(record.moves.column);
      cells.optional(hasRegret, first.regret);
      if (this.hasLuck) cells.optional(finished, first.luck);
      this.writeTraits(record);
    } else {
      const second = seats[1];
      this.writeTraits(record);
      this.writeLabel(first);
      this.writeLabel(second);
      cells.optional(finished, first.score);
      cells.optional(finished, second.score);
      const lead = finished ? first.score - second.score : record.forfeiter - 0.5;
      cells.word(lead > 0 ? "first" : lead < 0 ? "second" : "draw");
      cells.word(fault?.reason ?? "finished");
      cells.optional(hasRegret, first.regret);
      cells.optional(hasRegret, second.regret);
      if (this.hasLuck) for (const { luck } of seats) cells.optional(finished, luck);
      cells.microseconds(first.ms);
      cells.microseconds(second.ms);
      cells.textFrom(record.moves.column);
    }
    this.close(this.out.games);
  }

  beginBoard({ board, boardNumber, perfectPlay }: GameRecord): void {
    const { cells, game, out } = this;
    const fields = game.boards.record(board);
    cells.open(out.boards);
    cells.number(boardNumber);
    for (const name of Object.keys(fields)) {
      const field = fields[name];
      if (typeof field === "number") cells.number(field);
      else if (!(Array.isArray(field) && cells.wholeNumbers(field))) {
        cells.text(typeof field === "string" ? field : JSON.stringify(field));
      }
    }
    cells.optional(perfectPlay !== undefined, perfectPlay?.value(game.boards.start(board)) ?? 0);
    if (cells.at - out.boards.length >= MAX_BOARD_BYTES)
      throw new InputError(`board ${boardNumber} is larger than 1MB`);
    this.close(out.boards);
  }

  private writeLabel({ contestant }: SeatRecord): void {
    this.cells.prepared(this.labels[this.contestants[contestant].entrant]);
  }

  private writeTraits({ board, boardNumber }: GameRecord): void {
    const { traits } = this;
    if (this.traitsOf !== boardNumber) {
      this.traitsOf = boardNumber;
      let i = 0;
      for (const name of Object.keys(this.game.boards.traits)) traits[i++] = this.game.boards.traits[name].of(board);
    }
    for (let i = 0; i < traits.length; i++) this.cells.number(traits[i]);
  }

  private close(buffer: TextBuffer): void {
    this.cells.endRow();
    buffer.length = this.cells.at;
  }
}
