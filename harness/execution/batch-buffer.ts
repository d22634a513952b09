import { TextBuffer } from "../base/text-buffer.ts";
import { type Batch, type BatchResult, type FaultRecord, ITEM } from "../core/batch.ts";
import { Tally, type TallyShape } from "../core/tally.ts";

/** The moves column is cut off here, so that a game of a million moves is a row like any other. */
export const MAX_MOVES_BYTES = 4096;
export const MAX_BOARD_BYTES = 1 << 20;
/** For a row of games.csv with every character quoted, and for a fault's record with every character escaped. */
const MAX_ROW_BYTES = 2 * MAX_MOVES_BYTES + 2048;
const MAX_FAULT_BYTES = 12 * 1024;
const USUAL_BYTES = 1 << 20;
const USUAL_GAMES = 16384;

/** Games finished. */
export const GAMES_DONE = 0;
/** Moves made in the game in progress; -1 during its set-up. */
export const MOVES = 1;
/** One more than the entrant whose timeouts stopped the batch. */
export const STALLED = 2;
const CONTROL_CELLS = 3;

export const STREAK = { leading: 0, trailing: 1, broken: 2, fields: 3 } as const;

function layOut(shape: TallyShape, gamesPerBoard: number) {
  const sizes = {
    control: 4 * CONTROL_CELLS,
    streaks: 4 * STREAK.fields * shape.entrants,
    tally: 8 * Tally.size(shape),
    items: 8 * ITEM.fields * (USUAL_GAMES + gamesPerBoard),
    moves: 8 + MAX_MOVES_BYTES,
    // Pages that are never written cost nothing, so there is always room for a whole board of the longest rows.
    games: USUAL_BYTES + gamesPerBoard * MAX_ROW_BYTES,
    faults: USUAL_BYTES + gamesPerBoard * MAX_FAULT_BYTES,
    boards: USUAL_BYTES + MAX_BOARD_BYTES,
  };
  let bytes = 0;
  const places = Object.entries(sizes).map(([name, size]) => {
    const offset = bytes;
    bytes += Math.ceil(size / 8) * 8;
    return [name, [offset, size]];
  });
  return { bytes, places: Object.fromEntries(places) as Record<keyof typeof sizes, [offset: number, size: number]> };
}

/**
 * A batch's results as they grow, in memory that the main thread shares. When a hanging bot takes its worker down,
 * the next worker picks the sheet up at that game, and no finished game is played again.
 */
export class BatchBuffer {
  readonly buffer: SharedArrayBuffer;
  readonly control: Int32Array;
  readonly streaks: Int32Array;
  readonly tally: Tally;
  readonly items: Float64Array;
  readonly moves: TextBuffer;
  readonly games: TextBuffer;
  /** One line of JSON each. */
  readonly faults: TextBuffer;
  readonly boards: TextBuffer;
  private readonly gamesPerBoard: number;

  /** Takes over `buffer` if it is large enough. */
  constructor(shape: TallyShape, gamesPerBoard: number, buffer?: SharedArrayBuffer) {
    const { bytes, places } = layOut(shape, gamesPerBoard);
    this.buffer = buffer && buffer.byteLength >= bytes ? buffer : new SharedArrayBuffer(bytes);
    this.gamesPerBoard = gamesPerBoard;
    this.control = new Int32Array(this.buffer, places.control[0], places.control[1] / 4);
    this.streaks = new Int32Array(this.buffer, places.streaks[0], places.streaks[1] / 4);
    this.tally = new Tally(shape, new Float64Array(this.buffer, places.tally[0], places.tally[1] / 8));
    this.items = new Float64Array(this.buffer, places.items[0], places.items[1] / 8);
    this.moves = new TextBuffer(this.buffer, ...places.moves);
    this.games = new TextBuffer(this.buffer, ...places.games);
    this.faults = new TextBuffer(this.buffer, ...places.faults);
    this.boards = new TextBuffer(this.buffer, ...places.boards);
  }

  clear(): this {
    this.control.fill(0);
    this.control[MOVES] = -1;
    this.streaks.fill(0);
    this.tally.clear();
    for (const tape of [this.moves, this.games, this.faults, this.boards]) tape.length = 0;
    return this;
  }

  hasRoomForBoard(): boolean {
    const { gamesPerBoard } = this;
    return (
      this.control[GAMES_DONE] <= USUAL_GAMES &&
      this.games.room >= gamesPerBoard * MAX_ROW_BYTES &&
      this.faults.room >= gamesPerBoard * MAX_FAULT_BYTES &&
      this.boards.room >= MAX_BOARD_BYTES
    );
  }

  /** Its rows are the sheet's own memory, and good only until the sheet is used again. */
  result({ from, itemise }: Batch): Omit<BatchResult, "output" | "busyMs"> {
    const { control, streaks, tally } = this;
    const faults = this.faults.text().split("\n").filter(Boolean);
    return {
      from,
      to: from + tally.boards,
      games: this.games.view(),
      boards: this.boards.view(),
      faults: faults.map((line) => JSON.parse(line) as FaultRecord),
      tally: tally.cells.slice(),
      items: itemise ? this.items.slice(0, control[GAMES_DONE] * ITEM.fields) : undefined,
      streaks: Array.from({ length: tally.shape.entrants }, (_, entrant) => ({
        leading: streaks[entrant * STREAK.fields + STREAK.leading],
        trailing: streaks[entrant * STREAK.fields + STREAK.trailing],
        broken: streaks[entrant * STREAK.fields + STREAK.broken] !== 0,
      })),
      stalled: control[STALLED] > 0 ? control[STALLED] - 1 : undefined,
    };
  }
}
