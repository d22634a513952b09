import { TextBuffer } from "../base/text-buffer.ts";

/** The moves column is cut off here, so that a game of a million moves is a row like any other. */
export const MAX_MOVES_BYTES = 4096;
/** This mark ends a moves column that had no room for the rest of the game. */
const CUT_OFF = "...";
const SPACE = " ".charCodeAt(0);
/** Every ASCII character has a code below this, and so fits into seven bits. */
const ASCII_LIMIT = 128;
/** A move needs this many bytes besides its own: a space before it, and a space and the mark after it. */
const OVERHEAD = 2 + CUT_OFF.length;

/**
 * Records the moves of the game in progress. Their count and the column may lie in shared memory, where they can still
 * be read after the thread has been ended.
 */
export class MoveLog {
  static readonly BYTES = 16 + MAX_MOVES_BYTES;
  /** This holds the moves as games.csv has them, separated by spaces. */
  readonly column: TextBuffer;
  /** If this is set, the moves that do not fit into the column are kept as well. */
  keepsAll = false;
  /** The first cell holds `count`, and the second holds `isOver`. */
  private readonly status: Int32Array;
  private hasRoom = true;
  private overflow: string[] = [];

  constructor(buffer: ArrayBufferLike = new ArrayBuffer(MoveLog.BYTES), offset = 0) {
    this.status = new Int32Array(buffer, offset, 2);
    this.column = new TextBuffer(buffer, offset + 8, MoveLog.BYTES - 8);
  }

  /** Returns the number of moves made, or -1 until all players are set up. */
  get count(): number {
    return this.status[0];
  }

  /** Returns true once the players are being told the result. */
  get isOver(): boolean {
    return this.status[1] !== 0;
  }

  end(): void {
    this.status[1] = 1;
  }

  clear(): void {
    this.status[0] = -1;
    this.status[1] = 0;
    this.column.length = 0;
    if (!this.hasRoom) this.overflow = [];
    this.hasRoom = true;
  }

  begin(): void {
    this.status[0] = 0;
  }

  add(text: string): void {
    this.status[0]++;
    if (this.hasRoom && !this.appendAscii(text)) this.hasRoom = this.appendAny(text);
    if (!this.hasRoom && this.keepsAll) this.overflow.push(text);
  }

  /**
   * Nearly every move is a few ASCII characters, and copying them one by one is faster than encoding the text. This
   * returns false, and leaves the column's length as it was, if the move is not ASCII or does not fit.
   */
  private appendAscii(text: string): boolean {
    const { bytes } = this.column;
    const { length } = text;
    let at = this.column.length;
    let allBits = 0;
    if (at + length + OVERHEAD > MAX_MOVES_BYTES) return false;
    if (at > 0) bytes[at++] = SPACE;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      allBits |= code;
      bytes[at + i] = code;
    }
    if (allBits >= ASCII_LIMIT) return false;
    this.column.length = at + length;
    return true;
  }

  /** Appends any text, or the cut-off mark if the text does not fit. Returns whether it did fit. */
  private appendAny(text: string): boolean {
    const { column } = this;
    const fits = Buffer.byteLength(text) + OVERHEAD <= column.room;
    const separator = column.length > 0 ? " " : "";
    column.append(separator + (fits ? text : CUT_OFF));
    return fits;
  }

  list(): string[] {
    return splitMoves(this.column.text()).moves.concat(this.overflow);
  }
}

/**
 * This cache holds words of up to three ASCII characters, keyed by their codes packed into one number. Most moves are
 * such words, and making a new string for each would cost more than playing the move.
 */
const shortWords = new Map<number, string>();

/** Splits a moves column into its moves, and says whether the column held the whole game. */
export function splitMoves(column: string): { moves: string[]; complete: boolean } {
  const moves: string[] = [];
  for (let from = 0; from < column.length; ) {
    let to = from;
    let key = 0;
    let allBits = 0;
    for (; to < column.length; to++) {
      const code = column.charCodeAt(to);
      if (code === SPACE) break;
      key = (key << 7) | code;
      // A NUL character would give two different words the same key, so it is treated as if it were not ASCII.
      allBits |= code === 0 ? ASCII_LIMIT : code;
    }
    const isShort = to - from <= 3 && allBits < ASCII_LIMIT;
    let word = isShort ? shortWords.get(key) : undefined;
    if (word === undefined) {
      word = column.slice(from, to);
      if (isShort) shortWords.set(key, word);
    }
    if (to > from) moves.push(word);
    from = to + 1;
  }
  const complete = moves.at(-1) !== CUT_OFF;
  if (!complete) moves.pop();
  return { moves, complete };
}
