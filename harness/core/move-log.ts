import { TextBuffer } from "../base/text-buffer.ts";

/** The moves column is cut off here, so that a game of a million moves is a row like any other. */
export const MAX_MOVES_BYTES = 4096;
/** Stands last in a moves column that had no room for the rest of the game. */
const CUT_OFF = "...";
const SPACE = 32;
/** A space before the move, and room after it for the mark. */
const OVERHEAD = 2 + CUT_OFF.length;

/** The moves of the game in progress. Their count and their first bytes may lie in memory that outlives the thread. */
export class MoveLog {
  static readonly BYTES = 16 + MAX_MOVES_BYTES;
  /** As games.csv has them. */
  readonly column: TextBuffer;
  /** Whether to keep the moves that the column has no room for. */
  keepsAll = false;
  private readonly counter: Int32Array;
  private hasRoom = true;
  private rest: string[] = [];

  constructor(buffer: ArrayBufferLike = new ArrayBuffer(MoveLog.BYTES), offset = 0) {
    this.counter = new Int32Array(buffer, offset, 2);
    this.column = new TextBuffer(buffer, offset + 8, MoveLog.BYTES - 8);
  }

  /** Moves made; -1 until all players are set up. */
  get count(): number {
    return this.counter[0];
  }

  /** Whether players are being told the result. */
  get isOver(): boolean {
    return this.counter[1] !== 0;
  }

  end(): void {
    this.counter[1] = 1;
  }

  clear(): void {
    this.counter[0] = -1;
    this.counter[1] = 0;
    this.column.length = 0;
    if (!this.hasRoom) this.rest = [];
    this.hasRoom = true;
  }

  begin(): void {
    this.counter[0] = 0;
  }

  add(text: string): void {
    this.counter[0]++;
    this.hasRoom &&= this.appendAscii(text) || this.appendAny(text);
    if (!this.hasRoom && this.keepsAll) this.rest.push(text);
  }

  /** Nearly every move is a few ASCII characters, which are copied one by one. */
  private appendAscii(text: string): boolean {
    const { bytes } = this.column;
    const { length } = text;
    let at = this.column.length;
    let seen = 0;
    if (at + length + OVERHEAD > MAX_MOVES_BYTES) return false;
    if (at > 0) bytes[at++] = SPACE;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      seen |= code;
      bytes[at + i] = code;
    }
    if (seen < 128) this.column.length = at + length;
    return seen < 128;
  }

  private appendAny(text: string): boolean {
    const { column } = this;
    const fits = Buffer.byteLength(text) + OVERHEAD <= column.room;
    column.append((column.length > 0 ? " " : "") + (fits ? text : CUT_OFF));
    return fits;
  }

  list(): string[] {
    return splitMoves(this.column.text()).moves.concat(this.rest);
  }
}

/** Short words by their characters. Most moves are among them, and making each anew costs more than playing it. */
const shortWords = new Map<number, string>();

export function splitMoves(column: string): { moves: string[]; complete: boolean } {
  const moves: string[] = [];
  for (let from = 0; from < column.length; ) {
    let to = from;
    let key = 0;
    let seen = 0;
    for (
      let code = column.charCodeAt(to);
      code !== SPACE;
      code = ++to < column.length ? column.charCodeAt(to) : SPACE
    ) {
      key = (key << 7) | code;
      seen |= code || 128;
    }
    const isShort = to - from <= 3 && seen < 128;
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
