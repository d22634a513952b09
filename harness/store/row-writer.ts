import { InputError } from "../../games/input-error.ts";
import type { TextBuffer } from "../base/text-buffer.ts";
import { ITEM, NOBODY } from "../core/batch.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Reason } from "../core/player.ts";
import { type BatchBuffer, MAX_BOARD_BYTES } from "../execution/batch-buffer.ts";
import { encodeCell } from "./csv.ts";

const [NEWLINE, QUOTE, COMMA, MINUS, POINT, ZERO, OPEN, CLOSE] = Buffer.from('\n",-.0[]');
/** Bytes that are safe anywhere in a cell but at its start (1), or there too (3). */
const SAFE = new Uint8Array(256).map((_, byte) => {
  const character = String.fromCharCode(byte);
  return /[a-z0-9]/i.test(character) ? 3 : Number(/[ >.]/.test(character));
});

const isSmallWhole = (value: unknown): value is number => typeof value === "number" && (value << 1) >> 1 === value;

/** Returns where the number ends. */
function putDigits(bytes: Buffer, at: number, whole: number): number {
  bytes[at] = MINUS;
  let rest = Math.abs(whole) >>> 0;
  let end = at + (whole >>> 31) + 1;
  for (let power = 10; power <= rest; power *= 10) end++;
  let place = end;
  do {
    const tens = (rest / 10) >>> 0;
    bytes[--place] = ZERO + rest - 10 * tens;
    rest = tens;
  } while (rest > 0);
  return end;
}

/**
 * Writes the rows of games.csv and boards.csv. csv-stringify would take longer than the games themselves, so it
 * only escapes text, each label once, and numbers go straight to bytes. A test holds the result to be the same.
 */
export class RowWriter {
  private readonly game: OpenGame;
  private readonly delimiter: string;
  private readonly separator: number;
  private readonly labels: Buffer[];
  private readonly hasRegret: boolean;
  private bytes: Buffer = Buffer.alloc(0);
  private at = 0;
  private boardNumber = 0;
  private board: unknown;
  private readonly traits: number[] = [];

  constructor({ entrants, csv }: Pick<Plan, "entrants" | "csv">, game: OpenGame) {
    this.game = game;
    this.delimiter = csv.delimiter;
    this.separator = csv.delimiter.charCodeAt(0);
    this.labels = entrants.map(({ label }) => Buffer.from(encodeCell(label, csv.delimiter)));
    this.hasRegret = game.solve !== undefined;
  }

  beginBoard(number: number, board: unknown): void {
    const { traits } = this.game.boards;
    this.boardNumber = number;
    this.board = board;
    let i = 0;
    for (const name in traits) this.traits[i++] = traits[name].of(board);
  }

  /** The game's figures begin at `item` in the sheet's items. */
  writeGame(
    { games, items, moves }: BatchBuffer,
    game: number,
    sides: { entrant: number }[],
    item: number,
    reason: Reason,
  ): void {
    const forfeiter = items[item + ITEM.forfeiter];
    const finished = forfeiter === NOBODY;
    this.open(games);
    this.number(game);
    this.number(this.boardNumber);
    if (sides.length === 1) {
      this.label(sides[0].entrant);
      this.optional(finished, items[item + ITEM.score]);
      this.word(reason);
      this.microseconds(items[item + ITEM.ms]);
      this.moves(moves);
      this.optional(finished && this.hasRegret, items[item + ITEM.regret]);
      for (const trait of this.traits) this.number(trait);
    } else {
      for (const trait of this.traits) this.number(trait);
      this.label(sides[0].entrant);
      this.label(sides[1].entrant);
      this.optional(finished, items[item + ITEM.score]);
      this.optional(finished, items[item + ITEM.score + 1]);
      const lead = finished ? items[item + ITEM.score] - items[item + ITEM.score + 1] : forfeiter - 0.5;
      this.word(lead > 0 ? "first" : lead < 0 ? "second" : "draw");
      this.word(reason);
      this.optional(finished && this.hasRegret, items[item + ITEM.regret]);
      this.optional(finished && this.hasRegret, items[item + ITEM.regret + 1]);
      this.microseconds(items[item + ITEM.ms]);
      this.microseconds(items[item + ITEM.ms + 1]);
      this.moves(moves);
    }
    this.close(games);
  }

  writeBoard(tape: TextBuffer, value: number | undefined): void {
    const record = this.game.boards.record(this.board);
    this.open(tape);
    this.number(this.boardNumber);
    for (const name in record) {
      const field = record[name];
      if (typeof field === "number") this.number(field);
      else if (!(Array.isArray(field) && this.wholeNumbers(field))) {
        this.text(typeof field === "string" ? field : JSON.stringify(field));
      }
    }
    this.optional(value !== undefined, value ?? 0);
    if (this.at - tape.length >= MAX_BOARD_BYTES) throw new InputError(`board ${this.boardNumber} is larger than 1MB`);
    this.close(tape);
  }

  private open(tape: TextBuffer): void {
    this.bytes = tape.bytes;
    this.at = tape.length;
  }

  /** Every cell ends with a separator; the last one becomes the end of the line. */
  private close(tape: TextBuffer): void {
    this.bytes[this.at - 1] = NEWLINE;
    tape.length = this.at;
  }

  private number(value: number): void {
    if (isSmallWhole(value)) this.at = putDigits(this.bytes, this.at, value | 0);
    else this.at += this.bytes.write(String(value), this.at);
    this.bytes[this.at++] = this.separator;
  }

  private optional(present: boolean, value: number): void {
    if (present) this.number(value);
    else this.bytes[this.at++] = this.separator;
  }

  /** To a tenth. The time of a game whose worker was ended is not known. */
  private microseconds(ms: number): void {
    const tenths = Math.round(ms * 1e4);
    if (!isSmallWhole(tenths) || tenths % 10 === 0) {
      this.optional(!Number.isNaN(tenths), tenths / 10);
      return;
    }
    this.at = putDigits(this.bytes, this.at, (tenths / 10) | 0);
    this.bytes[this.at++] = POINT;
    this.number((tenths | 0) % 10);
  }

  private word(ascii: string): void {
    const { bytes, at } = this;
    for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
    this.at = at + ascii.length;
    this.bytes[this.at++] = this.separator;
  }

  private label(entrant: number): void {
    const label = this.labels[entrant];
    const { bytes, at } = this;
    for (let i = 0; i < label.length; i++) bytes[at + i] = label[i];
    this.at = at + label.length;
    this.bytes[this.at++] = this.separator;
  }

  private text(text: string): void {
    this.at += this.bytes.write(/^[\p{L}\d]*$/u.test(text) ? text : encodeCell(text, this.delimiter), this.at);
    this.bytes[this.at++] = this.separator;
  }

  private moves(tape: TextBuffer): void {
    const { bytes, at } = this;
    const { bytes: source, length } = tape;
    let safe = length === 0 ? 1 : SAFE[source[0]] >> 1;
    for (let i = 0; i < length; i++) {
      const byte = source[i];
      bytes[at + i] = byte;
      safe &= SAFE[byte];
    }
    if (safe === 0) {
      this.text(tape.text());
      return;
    }
    bytes[at + length] = this.separator;
    this.at = at + length + 1;
  }

  /** A JSON list of whole numbers; writes nothing and returns false for any other list. */
  private wholeNumbers(list: unknown[]): boolean {
    const { bytes } = this;
    const quoted = this.separator === COMMA && list.length > 1;
    let { at } = this;
    if (quoted) bytes[at++] = QUOTE;
    bytes[at++] = OPEN;
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (!isSmallWhole(value)) return false;
      if (i > 0) bytes[at++] = COMMA;
      at = putDigits(bytes, at, value | 0);
    }
    bytes[at++] = CLOSE;
    if (quoted) bytes[at++] = QUOTE;
    bytes[at++] = this.separator;
    this.at = at;
    return true;
  }
}
