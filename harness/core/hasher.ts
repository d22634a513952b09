import { mix } from "../../games/random.ts";
import type { TextBuffer } from "../base/text-buffer.ts";
import { HASH_RANGE } from "../statistics/distinct.ts";
import type { GameRecord, Sink } from "./game-record.ts";
import type { GameFacts } from "./open-game.ts";

/** A running hash. It has two lanes of 32 bits, so that even a billion values seldom collide. */
class Hash {
  laneA = 0;
  laneB = 0;

  add(word: number): void {
    this.laneA = (Math.imul(this.laneA ^ word, 0x2c1b3c6d) + (this.laneA >>> 15)) | 0;
    this.laneB = Math.imul(this.laneB + word, 0x21f0aaad) ^ (this.laneB >>> 13);
  }

  addValue(value: unknown): void {
    if (typeof value === "number" && (value | 0) === value) {
      this.add(value);
    } else if (Array.isArray(value)) {
      for (let i = 0; i < value.length; i++) this.addValue(value[i]);
    } else {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      for (let i = 0; i < text.length; i++) this.add(text.charCodeAt(i));
    }
  }

  addBytes({ words, bytes, length }: TextBuffer): void {
    let at = 0;
    for (; at + 4 <= length; at += 4) this.add(words.getInt32(at, true));
    for (; at < length; at++) this.add(bytes[at]);
  }

  /** Returns a whole number below HASH_RANGE, with 32 high bits and 12 low bits mixed from both lanes. */
  get value(): number {
    return (mix(this.laneA, this.laneB) >>> 0) * (HASH_RANGE / 2 ** 32) + (mix(this.laneB, ~this.laneA) >>> 20);
  }
}

export interface Hashes {
  boards: Float64Array;
  games: Float64Array;
}

/**
 * Records a hash of each board and of each game, so that repeats can be counted. This sink must come after the one that
 * counts the games, because it finds a game's place from that count.
 */
export class Hasher implements Sink {
  private readonly game: GameFacts;
  /** `counts[0]` is the number of games so far, and `counts[1]` is the number of boards. */
  private readonly out: { hashes: Hashes; counts: Int32Array };
  private readonly boardHash = new Hash();
  private readonly gameHash = new Hash();
  private boardNumber = 0;

  constructor(out: Hasher["out"], game: GameFacts) {
    this.out = out;
    this.game = game;
  }

  addGame({ board, boardNumber, chanceSeed, hasUsedChance, seats, moves }: GameRecord): void {
    const { boardHash, gameHash, out } = this;
    if (boardNumber !== this.boardNumber) {
      const fields = this.game.boards.record(board);
      this.boardNumber = boardNumber;
      boardHash.laneA = 1;
      boardHash.laneB = 2;
      for (const name of Object.keys(fields)) boardHash.addValue(fields[name]);
    }
    gameHash.laneA = boardHash.laneA;
    gameHash.laneB = boardHash.laneB;
    for (let i = 0; i < seats.length; i++) gameHash.add(seats[i].contestant);
    // Games with different dice are different games, even where their moves are the same.
    if (hasUsedChance) gameHash.addValue(chanceSeed);
    gameHash.addBytes(moves.column);
    out.hashes.games[out.counts[0] - 1] = gameHash.value;
  }

  /** Records the hash of the board, which `addGame` has just computed for the board's first game. */
  beginBoard({ chanceSeed, hasUsedChance }: GameRecord): void {
    const { boardHash, gameHash, out } = this;
    gameHash.laneA = boardHash.laneA;
    gameHash.laneB = boardHash.laneB;
    if (hasUsedChance) gameHash.addValue(chanceSeed);
    out.hashes.boards[out.counts[1]++] = gameHash.value;
  }
}
