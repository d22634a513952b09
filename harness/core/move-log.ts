import { TextBuffer } from "../base/text-buffer.ts";

/** The moves column is cut off here, so that a game of a million moves is a row like any other. */
export const MAX_MOVES_BYTES = 4096;
/** What follows the column is kept apart, as long as the game has no more moves than this, and they fit these bytes. */
export const MAX_KEPT_MOVES = 250_000;
const MAX_REST_BYTES = 4 << 20;
/** This mark ends a moves column that had no room for the rest of the game. */
const CUT_OFF = "...";
const SPACE = " ".charCodeAt(0);
/** Every ASCII character has a code below this, and so fits into seven bits. */
const ASCII_LIMIT = 128;
/** A move needs this many bytes besides its own: a space before it, and a space and the mark after it. */
const OVERHEAD = 2 + CUT_OFF.length;
/** The status and the column's length take eight bytes each. */
const COLUMN_END = 16 + MAX_MOVES_BYTES;

/**
 * Nearly every move is a few ASCII characters, and copying them one by one is faster than encoding the text. This
 * returns false, and leaves the length as it was, if the move is not ASCII or does not fit.
 */
function appendAscii(moves: TextBuffer, text: string): boolean {
  const { bytes } = moves;
  const { length } = text;
  let at = moves.length;
  let allBits = 0;
  if (at + length + OVERHEAD > bytes.length) return false;
  if (at > 0) bytes[at++] = SPACE;
  for (let i = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    allBits |= code;
    bytes[at + i] = code;
  }
  if (allBits >= ASCII_LIMIT) return false;
  moves.length = at + length;
  return true;
}

/** Appends any text, or the cut-off mark if the text does not fit. Returns whether it did fit. */
function appendAny(moves: TextBuffer, text: string): boolean {
  const fits = Buffer.byteLength(text) + OVERHEAD <= moves.room;
  const separator = moves.length > 0 ? " " : "";
  moves.append(separator + (fits ? text : CUT_OFF));
  return fits;
}

export const isCutOff = (column: string) => column === CUT_OFF || column.endsWith(` ${CUT_OFF}`);

/** Puts the moves that were kept apart in the place of a column's cut-off mark. */
export const joinMoves = (column: string, more: string) => column.slice(0, -CUT_OFF.length) + more;

/** The moves of a game that its row has no room for. */
export interface LongGame {
  game: number;
  moreMoves: string;
}

/**
 * Records the moves of the game in progress. They may lie in shared memory, where they can still be read after the
 * thread has been ended.
 */
export class MoveLog {
  static readonly BYTES = COLUMN_END + 8 + MAX_REST_BYTES;
  /** This holds the moves as games.csv has them, separated by spaces. */
  readonly column: TextBuffer;
  /** This holds the moves after those, in the same form. */
  readonly rest: TextBuffer;
  /** If this is set, `list` gives all moves, however many there are. */
  keepsAll = false;
  /** The first cell holds `count`, and the second holds `isOver`. */
  private readonly status: Int32Array;
  private hasRoom = true;
  private restHasRoom = true;
  private overflow: string[] = [];

  constructor(buffer: ArrayBufferLike = new ArrayBuffer(MoveLog.BYTES), offset = 0) {
    this.status = new Int32Array(buffer, offset, 2);
    this.column = new TextBuffer(buffer, offset + 8, COLUMN_END - 8);
    this.rest = new TextBuffer(buffer, offset + COLUMN_END, MoveLog.BYTES - COLUMN_END);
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
    this.rest.length = 0;
    if (!this.hasRoom) this.overflow = [];
    this.hasRoom = true;
    this.restHasRoom = true;
  }

  begin(): void {
    this.status[0] = 0;
  }

  add(text: string): void {
    this.status[0]++;
    if (!this.hasRoom || !appendAscii(this.column, text)) this.addUnusual(text);
  }

  /** Adds a move that is not ASCII, or that comes near or after the end of the column. */
  private addUnusual(text: string): void {
    if (this.hasRoom) this.hasRoom = appendAny(this.column, text);
    if (!this.hasRoom) this.addToRest(text);
  }

  private addToRest(text: string): void {
    const { rest } = this;
    if (this.keepsAll) this.overflow.push(text);
    if (!this.restHasRoom) return;
    if (this.count > MAX_KEPT_MOVES) {
      rest.append(` ${CUT_OFF}`);
      this.restHasRoom = false;
    } else {
      this.restHasRoom = appendAscii(rest, text) || appendAny(rest, text);
    }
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
