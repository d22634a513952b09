import type { GameParts } from "../../games/game.ts";
import { mix } from "../../games/random.ts";
import type { TextBuffer } from "../base/text-buffer.ts";
import { HASH_RANGE } from "../statistics/distinct.ts";
import type { GameRecord, Sink } from "./game-record.ts";

/** Two lanes of 32 bits, so that a billion values seldom collide. */
class Hash {
  one = 0;
  other = 0;

  add(word: number): void {
    this.one = (Math.imul(this.one ^ word, 0x2c1b3c6d) + (this.one >>> 15)) | 0;
    this.other = Math.imul(this.other + word, 0x21f0aaad) ^ (this.other >>> 13);
  }

  addValue(value: unknown): void {
    if (typeof value === "number" && (value | 0) === value) this.add(value);
    else if (Array.isArray(value)) for (let i = 0; i < value.length; i++) this.addValue(value[i]);
    else {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      for (let i = 0; i < text.length; i++) this.add(text.charCodeAt(i));
    }
  }

  addBytes({ words, bytes, length }: TextBuffer): void {
    let at = 0;
    for (; at + 4 <= length; at += 4) this.add(words.getInt32(at, true));
    for (; at < length; at++) this.add(bytes[at]);
  }

  /** A whole number below HASH_RANGE. */
  get value(): number {
    return (mix(this.one, this.other) >>> 0) * (HASH_RANGE / 2 ** 32) + (mix(this.other, ~this.one) >>> 20);
  }
}

export interface Hashes {
  boards: Float64Array;
  games: Float64Array;
}

/** Notes a hash of each board and of each game, by which repeats are counted. It comes after the scorer, which counts the games. */
export class Hasher implements Sink {
  private readonly game: GameParts;
  private readonly out: { hashes: Hashes; counts: Int32Array };
  private readonly ofBoard = new Hash();
  private readonly ofGame = new Hash();
  private boardNumber = 0;

  constructor(out: Hasher["out"], game: GameParts) {
    this.out = out;
    this.game = game;
  }

  addGame({ board, boardNumber, chanceSeed, hasDrawn, seats, moves }: GameRecord): void {
    const { ofBoard, ofGame, out } = this;
    if (boardNumber !== this.boardNumber) {
      const fields = this.game.boards.record(board);
      this.boardNumber = boardNumber;
      ofBoard.one = 1;
      ofBoard.other = 2;
      for (const name of Object.keys(fields)) ofBoard.addValue(fields[name]);
    }
    ofGame.one = ofBoard.one;
    ofGame.other = ofBoard.other;
    for (let i = 0; i < seats.length; i++) ofGame.add(seats[i].contestant);
    // The dice are part of a board.
    if (hasDrawn) ofGame.add(chanceSeed);
    ofGame.addBytes(moves.column);
    out.hashes.games[out.counts[0] - 1] = ofGame.value;
  }

  beginBoard({ chanceSeed, hasDrawn }: GameRecord): void {
    const { ofBoard, ofGame, out } = this;
    ofGame.one = ofBoard.one;
    ofGame.other = ofBoard.other;
    if (hasDrawn) ofGame.add(chanceSeed);
    out.hashes.boards[out.counts[1]++] = ofGame.value;
  }
}
