import { MAX_PLAYERS } from "../../games/game.ts";
import { TextBuffer } from "../base/text-buffer.ts";
import type { Batch, BatchResult } from "../core/batch.ts";
import { type GameNumbers, MAX_BOT_NAMES } from "../core/bot-numbers.ts";
import type { FaultRecord, Sink } from "../core/game-record.ts";
import { faultRecordOf, type GameRecord, hasForfeited, numbersOf } from "../core/game-record.ts";
import type { Hashes } from "../core/hasher.ts";
import { MAX_MOVES_BYTES, MoveLog } from "../core/move-log.ts";
import { cellsPerGame } from "../core/scoresheet.ts";
import { Streaks } from "../core/streaks.ts";
import { Tally } from "../core/tally.ts";
import { MAX_BOARD_BYTES } from "../store/row-writer.ts";

/** These leave room for a row of games.csv with every character quoted, and for a game's faults with every character escaped. */
const MAX_ROW_BYTES = 2 * MAX_MOVES_BYTES + 16 * 1024;
const MAX_FAULT_BYTES = MAX_PLAYERS * 32 * 1024;
const MAX_NUMBERS_BYTES = MAX_PLAYERS * (MAX_BOT_NAMES + 2) * 256;
const USUAL_BYTES = 3 << 20;

/** A batch never has more games. */
export const MAX_GAMES = 16384;

function layOut({ shape, grain, lineup }: Batch) {
  const sizes = {
    counts: 8,
    streaks: 4 * Streaks.cellsFor(shape.entrants),
    tally: 8 * Tally.size(shape),
    sheet: 8 * cellsPerGame(lineup.games[0].length) * MAX_GAMES,
    boardHashes: 8 * MAX_GAMES,
    gameHashes: 8 * MAX_GAMES,
    moves: MoveLog.BYTES,

    games: USUAL_BYTES + grain * MAX_ROW_BYTES,
    faults: USUAL_BYTES + grain * MAX_FAULT_BYTES,
    numbers: USUAL_BYTES + grain * MAX_NUMBERS_BYTES,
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

function itemsIn<Item>(lines: TextBuffer): Item[] {
  return lines
    .text()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Item);
}

/**
 * A batch's results as they grow, in memory that the main thread shares. When a hanging bot takes its worker down,
 * the next worker carries on from that game, and no finished game is played again. As a sink, it notes the faults and the bots' numbers.
 */
export class BatchBuffer implements Sink {
  readonly memory: SharedArrayBuffer;
  /** How many games have been played, and how many boards begun. */
  readonly counts: Int32Array;
  readonly streaks: Streaks;
  readonly tally: Tally;
  readonly sheetCells: Float64Array;
  readonly hashes: Hashes;
  readonly moves: MoveLog;
  readonly games: TextBuffer;
  readonly boards: TextBuffer;
  /** These two have a line of JSON for each item. */
  private readonly faults: TextBuffer;
  private readonly numbers: TextBuffer;
  private readonly streakCells: Int32Array;
  private readonly batch: Batch;

  /** Takes over `spare` if it is large enough. */
  constructor(batch: Batch, spare?: SharedArrayBuffer) {
    const { bytes, places } = layOut(batch);
    const memory = spare && spare.byteLength >= bytes ? spare : new SharedArrayBuffer(bytes);
    const floats = ([offset, size]: number[]) => new Float64Array(memory, offset, size / 8);
    this.memory = memory;
    this.batch = batch;
    this.counts = new Int32Array(memory, places.counts[0], 2);
    this.streakCells = new Int32Array(memory, places.streaks[0], places.streaks[1] / 4);
    this.streaks = new Streaks(this.streakCells, batch.plan.limits.maxTimeouts);
    this.tally = new Tally(batch.shape, floats(places.tally));
    this.sheetCells = floats(places.sheet);
    this.hashes = { boards: floats(places.boardHashes), games: floats(places.gameHashes) };
    this.moves = new MoveLog(memory, places.moves[0]);
    this.games = new TextBuffer(memory, ...places.games);
    this.faults = new TextBuffer(memory, ...places.faults);
    this.numbers = new TextBuffer(memory, ...places.numbers);
    this.boards = new TextBuffer(memory, ...places.boards);
  }

  clear(): this {
    this.counts.fill(0);
    this.streakCells.fill(0);
    this.tally.clear();
    this.moves.clear();
    for (const text of [this.games, this.faults, this.numbers, this.boards]) text.length = 0;
    return this;
  }

  addGame(record: GameRecord): void {
    for (let seat = 0; record.forfeits >> seat !== 0; seat++) {
      if (hasForfeited(record.forfeits, seat)) this.faults.append(`${JSON.stringify(faultRecordOf(record, seat))}\n`);
    }
    const numbers = numbersOf(record);
    if (numbers) this.numbers.append(`${JSON.stringify(numbers)}\n`);
  }

  hasRoom(): boolean {
    const { grain } = this.batch;
    return (
      this.games.room >= grain * MAX_ROW_BYTES &&
      this.faults.room >= grain * MAX_FAULT_BYTES &&
      this.numbers.room >= grain * MAX_NUMBERS_BYTES &&
      this.boards.room >= MAX_BOARD_BYTES
    );
  }

  /** Its rows and hashes are the buffer's own memory, and good only until that is used again. */
  result(): Omit<BatchResult, "output" | "warnings" | "busyMs" | "records" | "longGames"> {
    const { streaks, tally, batch } = this;
    const perBoard = batch.lineup.games.length;
    const [games] = this.counts;
    const headGames = Math.min(games, (perBoard - (batch.from % perBoard)) % perBoard);
    const size = cellsPerGame(batch.lineup.games[0].length);
    const cellsOf = (from: number, to: number) => this.sheetCells.slice(from * size, to * size);
    return {
      from: batch.from,
      to: batch.from + games,
      gameRows: this.games.view(),
      boardRows: this.boards.view(),
      faults: itemsIn<FaultRecord>(this.faults),
      numbers: itemsIn<GameNumbers>(this.numbers),
      tally: tally.cells.slice(),
      head: cellsOf(0, headGames),
      tail: cellsOf(headGames + tally.boards * perBoard, games),
      sheet: cellsOf(0, batch.wanted.sheet ? games : 0),
      hashes: {
        boards: this.hashes.boards.subarray(0, this.counts[1]),
        games: this.hashes.games.subarray(0, games),
      },
      streaks: streaks.list(),
      stalled: streaks.stalled,
    };
  }
}
