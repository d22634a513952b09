import { loadKernel, reserve } from "../simd.ts";
import { wasm } from "./bounds.generated.ts";
import type { CodeSpace } from "./space.ts";
import { fastWeigher } from "./weigh.ts";

interface Kernel {
  layOut(width: number, rowsAt: number, blockAt: number): void;
  bySizes(count: number, branches: number): void;
  byPairs(count: number): void;
  byBits(count: number): void;
  least(): number;
  below(limit: number, list: number): number;
}

/** Bounds have 16 bits, and this one marks the lanes that hold no guess. */
const NO_GUESS = 0xffff;

/** A guess and its bound as one number, which sorts by the bound first. */
export const ranked = (bound: number, guess: number) => bound * 0x10000 + guess;
export const boundIn = (rank: number) => rank >>> 16;
export const guessIn = (rank: number) => rank & 0xffff;

/** Some candidates: `list[from]` to `list[to - 1]`. */
export interface Stretch {
  list: Int32Array;
  from: number;
  to: number;
}

/** The answer of every secret to every guess, and the fewest tries that each guess could lead to, going by those alone. */
export class Bounds {
  readonly answers: Uint8Array;
  /** Where each secret's answers begin, by its code. */
  readonly rowOf: Int32Array;
  /** The tries for a group of each size, if every guess split it as finely as the rules allow. */
  readonly floor: Int32Array;
  /** The answer to a right guess. The others are the numbers below it, so it is also the most groups that a guess leaves. */
  private readonly solved: number;
  private readonly kernel: Kernel | undefined;
  private readonly guesses: number;
  private readonly byGuess: Uint16Array;
  private readonly ranks: Uint32Array;
  private readonly rows: Int32Array;
  private readonly sizes = new Int32Array(256);

  /** With `useKernel` false, this class is the plain twin of bounds.as.ts. */
  constructor(space: CodeSpace, useKernel = true) {
    const kernel = useKernel ? loadKernel<Kernel>(wasm) : undefined;
    const secrets = space.secrets();
    const width = 32 * Math.ceil(space.size / 32);
    const [ranksAt, rowsAt, blockAt, tableAt] = [2 * width, 6 * width, 10 * width, 42 * width];
    const bytes = tableAt + width * secrets.length;
    const buffer = kernel ? reserve(kernel.memory, bytes) : new ArrayBuffer(bytes);
    kernel?.layOut(width, rowsAt, blockAt);
    this.kernel = kernel;
    this.guesses = space.size;
    this.byGuess = new Uint16Array(buffer, 0, width);
    this.ranks = new Uint32Array(buffer, ranksAt, width);
    this.rows = new Int32Array(buffer, rowsAt, width);
    this.answers = new Uint8Array(buffer);
    this.rowOf = new Int32Array(space.size);
    const weigher = fastWeigher(space);
    for (const [i, secret] of secrets.entries()) {
      this.rowOf[secret] = tableAt + i * width;
      this.answers.set(weigher.answersOf(secret), this.rowOf[secret]);
    }
    this.solved = closeGaps(this.answers.subarray(tableAt, bytes));
    this.floor = new Int32Array(secrets.length + 1);
    for (let count = 1, depth = 1, room = 1; count <= secrets.length; count++, room--) {
      if (room === 0) room = Math.max(1, this.solved) ** depth++;
      this.floor[count] = this.floor[count - 1] + depth;
    }
  }

  /** Returns a lower bound on the tries that these candidates need in all, if this guess comes first. */
  of(guess: number, { list, from, to }: Stretch): number {
    const { answers, rowOf, sizes, floor, solved } = this;
    let total = to - from;
    for (let i = from; i < to; i++) {
      const size = sizes[answers[rowOf[list[i]] + guess]]++;
      total += floor[size + 1] - floor[size];
    }
    total -= sizes[solved];
    for (let i = from; i < to; i++) sizes[answers[rowOf[list[i]] + guess]] = 0;
    return total;
  }

  /** Returns the least bound of any guess. Here and in `below`, the kernel's bounds for large groups may be lower than those of `of`. */
  least(candidates: Stretch): number {
    this.measure(candidates);
    return this.kernel?.least() ?? this.byGuess.reduce((least, bound) => Math.min(least, bound));
  }

  /** The guesses whose bounds are below a limit, as `ranked` gives them, in order. */
  below(limit: number, candidates: Stretch): Uint32Array {
    const { ranks, byGuess } = this;
    const most = Math.min(limit, NO_GUESS);
    this.measure(candidates);
    if (this.kernel) return ranks.slice(0, this.kernel.below(most, ranks.byteOffset)).sort();
    return Uint32Array.from(byGuess, ranked)
      .filter((rank) => boundIn(rank) < most)
      .sort();
  }

  private measure(candidates: Stretch): void {
    const { kernel, byGuess, solved } = this;
    const { list, from, to } = candidates;
    const count = to - from;
    if (kernel) {
      for (let i = from; i < to; i++) this.rows[i - from] = this.rowOf[list[i]];
      // The two quicker ways ignore groups that need a third try. With few candidates, a good guess leaves no such group.
      if (count > Math.min(3 * solved, 255)) kernel.bySizes(count, solved);
      else if (solved < 16) kernel.byBits(count);
      else kernel.byPairs(count);
      for (let i = from; i < to; i++) byGuess[list[i]]--;
    } else {
      for (let guess = 0; guess < this.guesses; guess++) byGuess[guess] = this.of(guess, candidates);
    }
    for (let lane = this.guesses; lane < byGuess.length; lane++) byGuess[lane] = NO_GUESS;
  }
}

/** Renumbers the answers that occur from 0 up, and returns the last. */
function closeGaps(table: Uint8Array): number {
  const numbers = new Uint8Array(256);
  for (let at = 0; at < table.length; at++) numbers[table[at]] = 1;
  let count = 0;
  for (let answer = 0; answer < 256; answer++) if (numbers[answer]) numbers[answer] = count++;
  for (let at = 0; at < table.length; at++) table[at] = numbers[table[at]];
  return count - 1;
}
