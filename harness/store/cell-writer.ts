import type { TextBuffer } from "../base/text-buffer.ts";
import type { CsvStyle } from "../core/plan.ts";
import { encodeCell, encodeRows } from "./csv.ts";

const NEWLINE = "\n".charCodeAt(0);
const QUOTE = '"'.charCodeAt(0);
const COMMA = ",".charCodeAt(0);
const MINUS = "-".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
const OPEN_BRACKET = "[".charCodeAt(0);
const CLOSE_BRACKET = "]".charCodeAt(0);

const SAFE_INSIDE = 0b01;
const SAFE_AT_START = 0b10;

/**
 * This table says where in a cell each byte may stand without being escaped. Text is checked without branches: the
 * first byte's SAFE_AT_START bit is shifted down to SAFE_INSIDE, and is then ANDed with the entry of every byte.
 */
const SAFE = new Uint8Array(256).map((_, byte) => {
  const character = String.fromCharCode(byte);
  if (/[a-z0-9]/i.test(character)) return SAFE_INSIDE | SAFE_AT_START;
  return /[ >.]/.test(character) ? SAFE_INSIDE : 0;
});

/** Returns whether a value is a whole number that fits into 31 bits with its sign. */
const isSmallWhole = (value: unknown): value is number => typeof value === "number" && (value << 1) >> 1 === value;

const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, power) => 10 ** power);

/** This table holds the three digits of each number below 1000 in a 32-bit word, so that one store writes them. */
const TRIPLES = Int32Array.from({ length: 1000 }, (_, n) =>
  Buffer.from(`${String(n).padStart(3, "0")}0`).readInt32LE(),
);

/** These are whole cells with their separators, ready to be copied four bytes at a time. */
export interface Encoded {
  words: DataView;
  length: number;
}

/** Writes a small whole number in decimal at `at`, and returns where it ends. */
function putDigits(bytes: Buffer, view: DataView, at: number, whole: number): number {
  // The sign is always written, which saves a branch. The first digit overwrites it unless the number is negative.
  bytes[at] = MINUS;
  let rest = Math.abs(whole) | 0;
  // The count of bits times log10(2), which is about 1233 / 4096, is the count of digits or one less. A loop that
  // counted digits would be slower, because the processor cannot predict where it ends.
  const guess = ((32 - Math.clz32(rest | 1)) * 1233) >> 12;
  const digits = guess + Number((rest | 1) >= POWERS_OF_TEN[guess]);
  const first = at + (whole >>> 31);
  const end = first + digits;
  if (digits <= 6) {
    // Six digits are always written. The number is padded on the right with zeros, which the next cell overwrites.
    const padded = Math.imul(rest, POWERS_OF_TEN[6 - digits]) >>> 0;
    const high = (padded / 1000) >>> 0;
    view.setInt32(first, TRIPLES[high], true);
    view.setInt32(first + 3, TRIPLES[padded - 1000 * high], true);
    return end;
  }
  let place = end;
  do {
    const tens = (rest / 10) | 0;
    bytes[--place] = ZERO + rest - 10 * tens;
    rest = tens;
  } while (rest > 0);
  return end;
}

/**
 * Writes CSV straight to bytes. csv-stringify would take longer than the games themselves, so it only escapes such
 * text as needs it. A test holds the result to be the same. The caller sees to it that there is room.
 */
export class CellWriter {
  at = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private view = new DataView(this.bytes.buffer);
  private readonly delimiter: string;
  private readonly separator: number;
  private readonly decimal: string;

  constructor({ delimiter, decimal }: Omit<CsvStyle, "bom">) {
    this.decimal = decimal ?? ".";
    this.delimiter = delimiter;
    this.separator = delimiter.charCodeAt(0);
  }

  /** Makes the writer go on from the end of the given buffer. */
  open({ bytes, words, length }: TextBuffer): void {
    this.bytes = bytes;
    this.view = words;
    this.at = length;
  }

  /** Encodes cells once, so that `prepared` can write them many times. */
  encoded(...texts: string[]): Encoded {
    const cells = Buffer.from(encodeRows([texts], { delimiter: this.delimiter }).slice(0, -1) + this.delimiter);
    const words = new Int32Array(Math.ceil(cells.length / 4));
    cells.copy(Buffer.from(words.buffer));
    return { words: new DataView(words.buffer), length: cells.length };
  }

  /** Every cell ends with a separator; the last one becomes the end of the line. */
  endRow(): void {
    this.bytes[this.at - 1] = NEWLINE;
  }

  number(value: number): void {
    if (isSmallWhole(value)) this.at = putDigits(this.bytes, this.view, this.at, value | 0);
    else this.at += this.bytes.write(String(value).replace(".", this.decimal), this.at);
    this.bytes[this.at++] = this.separator;
  }

  optional(present: boolean, value: number): void {
    if (present) this.number(value);
    else this.bytes[this.at++] = this.separator;
  }

  /**
   * Writes milliseconds as microseconds, to one decimal. NaN becomes an empty cell, because the time of a game whose
   * worker was ended is not known.
   */
  microseconds(ms: number): void {
    const tenths = Math.round(ms * 1e4);
    if (!isSmallWhole(tenths) || tenths % 10 === 0) {
      this.optional(!Number.isNaN(tenths), tenths / 10);
      return;
    }
    this.at = putDigits(this.bytes, this.view, this.at, (tenths / 10) | 0);
    this.bytes[this.at++] = this.decimal.charCodeAt(0);
    this.number((tenths | 0) % 10);
  }

  /** Writes ASCII text that is known to need no escaping. */
  word(ascii: string): void {
    const { bytes, at } = this;
    for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
    this.at = at + ascii.length;
    this.bytes[this.at++] = this.separator;
  }

  /** Repeats the `length` bytes from `from`, which hold whole cells. */
  repeat(from: number, length: number): void {
    const { view, at } = this;
    for (let i = 0; i < length; i += 4) view.setInt32(at + i, view.getInt32(from + i, true), true);
    this.at = at + length;
  }

  prepared({ words, length }: Encoded): void {
    const { view, at } = this;
    for (let i = 0; i < length; i += 4) view.setInt32(at + i, words.getInt32(i, true), true);
    this.at = at + length;
  }

  text(text: string): void {
    const { bytes, at } = this;
    const { length } = text;
    let safe = length === 0 ? 1 : SAFE[Math.min(text.charCodeAt(0), 255)] >> 1;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      bytes[at + i] = code;
      // The shift gives all ones for a code below 256, and zero for any other, which is never safe.
      safe &= SAFE[code & 255] & ((code - 256) >> 31);
    }
    if (safe !== 0) this.at += length;
    else this.at += bytes.write(this.escaped(text), at);
    bytes[this.at++] = this.separator;
  }

  /** Text that begins like a word or like JSON cannot be taken for a formula, so it needs quotes at most. */
  private escaped(text: string): string {
    if (!/^[\p{L}\d[{]/u.test(text)) return encodeCell(text, this.delimiter);
    return text.includes(this.delimiter) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }

  /** Writes text that is already UTF-8, without decoding it unless it needs escaping. */
  textFrom(buffer: TextBuffer): void {
    const { bytes, view, at } = this;
    const { bytes: source, words, length } = buffer;
    let safe = length === 0 ? 1 : SAFE[source[0]] >> 1;
    let i = 0;
    for (; i + 4 <= length; i += 4) {
      const four = words.getInt32(i, true);
      view.setInt32(at + i, four, true);
      safe &= SAFE[four & 255] & SAFE[(four >> 8) & 255] & SAFE[(four >> 16) & 255] & SAFE[four >>> 24];
    }
    for (; i < length; i++) {
      bytes[at + i] = source[i];
      safe &= SAFE[source[i]];
    }
    if (safe === 0) {
      this.text(buffer.text());
      return;
    }
    bytes[at + length] = this.separator;
    this.at = at + length + 1;
  }

  /** Writes a list of small whole numbers as JSON. For any other list, it adds nothing and returns false. */
  wholeNumbers(list: unknown[]): boolean {
    const { bytes } = this;
    const quoted = this.separator === COMMA && list.length > 1;
    let { at } = this;
    if (quoted) bytes[at++] = QUOTE;
    bytes[at++] = OPEN_BRACKET;
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (!isSmallWhole(value)) return false;
      if (i > 0) bytes[at++] = COMMA;
      at = putDigits(bytes, this.view, at, value | 0);
    }
    bytes[at++] = CLOSE_BRACKET;
    if (quoted) bytes[at++] = QUOTE;
    bytes[at++] = this.separator;
    this.at = at;
    return true;
  }
}
