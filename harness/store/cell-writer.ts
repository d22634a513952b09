import type { TextBuffer } from "../base/text-buffer.ts";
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
 * Writes CSV straight to bytes. csv-stringify would take longer than the games themselves, so it only escapes such
 * text as needs it. A test holds the result to be the same. The caller sees to it that there is room.
 */
export class CellWriter {
  bytes: Buffer = Buffer.alloc(0);
  at = 0;
  private readonly delimiter: string;
  private readonly separator: number;

  constructor(delimiter: string) {
    this.delimiter = delimiter;
    this.separator = delimiter.charCodeAt(0);
  }

  /** For text that is written often. */
  encoded(text: string): Uint8Array {
    return Buffer.from(encodeCell(text, this.delimiter));
  }

  /** Every cell ends with a separator; the last one becomes the end of the line. */
  endRow(): void {
    this.bytes[this.at - 1] = NEWLINE;
  }

  number(value: number): void {
    if (isSmallWhole(value)) this.at = putDigits(this.bytes, this.at, value | 0);
    else this.at += this.bytes.write(String(value), this.at);
    this.bytes[this.at++] = this.separator;
  }

  optional(present: boolean, value: number): void {
    if (present) this.number(value);
    else this.bytes[this.at++] = this.separator;
  }

  /** To a tenth. The time of a game whose worker was ended is not known. */
  microseconds(ms: number): void {
    const tenths = Math.round(ms * 1e4);
    if (!isSmallWhole(tenths) || tenths % 10 === 0) {
      this.optional(!Number.isNaN(tenths), tenths / 10);
      return;
    }
    this.at = putDigits(this.bytes, this.at, (tenths / 10) | 0);
    this.bytes[this.at++] = POINT;
    this.number((tenths | 0) % 10);
  }

  word(ascii: string): void {
    const { bytes, at } = this;
    for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
    this.at = at + ascii.length;
    this.bytes[this.at++] = this.separator;
  }

  /** A cell that `encoded` has made. */
  prepared(cell: Uint8Array): void {
    const { bytes, at } = this;
    for (let i = 0; i < cell.length; i++) bytes[at + i] = cell[i];
    this.at = at + cell.length;
    this.bytes[this.at++] = this.separator;
  }

  text(text: string): void {
    const { bytes, at } = this;
    const { length } = text;
    let safe = length === 0 ? 1 : SAFE[Math.min(text.charCodeAt(0), 255)] >> 1;
    for (let i = 0; i < length && safe !== 0; i++) {
      const code = Math.min(text.charCodeAt(i), 255);
      bytes[at + i] = code;
      safe &= SAFE[code];
    }
    if (safe !== 0) this.at += length;
    else this.at += bytes.write(/^[\p{L}\d]*$/u.test(text) ? text : encodeCell(text, this.delimiter), at);
    bytes[this.at++] = this.separator;
  }

  /** Text that is bytes already. */
  textFrom(buffer: TextBuffer): void {
    const { bytes, at } = this;
    const { bytes: source, length } = buffer;
    let safe = length === 0 ? 1 : SAFE[source[0]] >> 1;
    for (let i = 0; i < length; i++) {
      const byte = source[i];
      bytes[at + i] = byte;
      safe &= SAFE[byte];
    }
    if (safe === 0) {
      this.text(buffer.text());
      return;
    }
    bytes[at + length] = this.separator;
    this.at = at + length + 1;
  }

  /** A JSON list of whole numbers; writes nothing and returns false for any other list. */
  wholeNumbers(list: unknown[]): boolean {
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
