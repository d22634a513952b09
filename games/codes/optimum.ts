import type { CodeSpace } from "./space.ts";
import type { Symmetry } from "./symmetry.ts";

/** What is proved about a set of candidates. `guess` is -1 until `total` is exact, not only a lower bound. */
interface Proof {
  total: number;
  guess: number;
}

/** The guesses that find all candidates in the fewest tries in total, by branch and bound. */
export class Optimum {
  private readonly size: number;
  private readonly solved: number;
  /** `answers[guess * size + secret]`; the games that this can search are small enough for it to stay in cache. */
  private readonly answers: Uint8Array;
  /** The total for a group of each size if every guess split it as finely as the rules allow. */
  private readonly floor: Int32Array;
  private readonly sizes: Int32Array;
  private readonly everyGuess: Int32Array;
  private readonly proofs = new Map<string, Proof>();

  constructor(space: CodeSpace) {
    const { size, solved } = space;
    this.size = size;
    this.solved = solved;
    this.sizes = new Int32Array(solved + 1);
    this.everyGuess = Int32Array.from({ length: size }, (_, code) => code);
    this.answers = new Uint8Array(size * size);
    for (let guess = 0; guess < size; guess++) {
      for (let secret = 0; secret <= guess; secret++) {
        const answer = space.score(guess, secret);
        this.answers[guess * size + secret] = answer;
        this.answers[secret * size + guess] = answer;
        this.sizes[answer] = 1;
      }
    }
    const branches = Math.max(1, this.sizes.reduce((sum, seen) => sum + seen) - 1);
    this.floor = new Int32Array(size + 1);
    for (let count = 1, depth = 1, room = 1; count <= size; count++, room--) {
      if (room === 0) room = branches ** depth++;
      this.floor[count] = this.floor[count - 1] + depth;
    }
  }

  bestGuess(candidates: Int32Array, symmetry: Symmetry): number {
    return this.search(Array.from(candidates), () => symmetry, Infinity).guess;
  }

  /** A lower bound on the total that starts with `guess`; Infinity if it teaches nothing. */
  private bound(candidates: number[], guess: number): number {
    const { answers, sizes, floor, solved } = this;
    const row = guess * this.size;
    const count = candidates.length;
    for (let i = 0; i < count; i++) sizes[answers[row + candidates[i]]] = 0;
    sizes[solved] = 0;
    let total = count;
    for (let i = 0; i < count; i++) {
      const size = sizes[answers[row + candidates[i]]]++;
      total += floor[size + 1] - floor[size];
    }
    return sizes[answers[row + candidates[0]]] === count ? Infinity : total - sizes[solved];
  }

  private groups(candidates: number[], guess: number): number[][] {
    const groups: number[][] = [];
    for (const candidate of candidates) {
      const answer = this.answers[guess * this.size + candidate];
      if (answer === this.solved) continue;
      groups[answer] ??= [];
      groups[answer].push(candidate);
    }
    return groups.filter(Boolean).sort((a, b) => a.length - b.length);
  }

  /** The exact total if it is below `limit`; otherwise a lower bound that reaches `limit`. */
  private search(candidates: number[], symmetry: () => Symmetry, limit: number): Proof {
    const count = candidates.length;
    if (count <= 2) return { total: 2 * count - 1, guess: candidates[0] };
    const key = String.fromCharCode(...candidates);
    const known = this.proofs.get(key);
    if (known && (known.guess >= 0 || known.total >= limit)) return known;
    const proof = this.shortcut(candidates) ?? this.branch(candidates, symmetry(), limit);
    this.proofs.set(key, proof);
    return proof;
  }

  /** A guess that cannot be the secret costs at least two tries a candidate, so a candidate that matches that wins. */
  private shortcut(candidates: number[]): Proof | undefined {
    let best = { total: 2 * candidates.length + 1, guess: -1 };
    if (this.floor[candidates.length] >= best.total) return undefined;
    for (const guess of candidates) {
      const total = this.bound(candidates, guess);
      if (total < best.total) best = { total, guess };
    }
    return best.guess >= 0 ? best : undefined;
  }

  private branch(candidates: number[], symmetry: Symmetry, limit: number): Proof {
    const ranked: number[] = [];
    let leastRefuted = Infinity;
    for (const guess of symmetry.distinctGuesses() ?? this.everyGuess) {
      const bound = this.bound(candidates, guess);
      if (bound < limit) ranked.push(bound * this.size + guess);
      else leastRefuted = Math.min(leastRefuted, bound);
    }
    const best = { total: limit, guess: -1 };
    for (const rank of Int32Array.from(ranked).sort()) {
      const guess = rank % this.size;
      let total = (rank - guess) / this.size;
      if (total >= best.total) break;
      let next: Symmetry | undefined;
      const after = () => {
        next ??= symmetry.after(guess);
        return next;
      };
      const groups = this.groups(candidates, guess);
      const bounds = groups.map((group) => this.floor[group.length]);
      // First every group's cheap bound, which often refutes the guess; only then the exact totals.
      for (const exact of [false, true]) {
        for (let i = 0; i < groups.length && total < best.total; i++) {
          const found = this.search(groups[i], after, exact ? best.total - total + bounds[i] : 0).total;
          total += found - bounds[i];
          bounds[i] = found;
        }
      }
      if (total < best.total) Object.assign(best, { total, guess });
      else leastRefuted = Math.min(leastRefuted, total);
    }
    return best.guess >= 0 ? best : { total: leastRefuted, guess: -1 };
  }
}
