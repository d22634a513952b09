import { loadKernel, reserve } from "../simd.ts";
import type { CodeSpace } from "./space.ts";
import { wasm } from "./weigh.generated.ts";

/** What a guess costs: the size of its largest group of candidates, or a sum over the sizes of its groups. */
export type Criterion = "largest" | ((size: number, candidates: number) => number);

export interface Weigher {
  /** Hands `take` the costs of the guesses (all codes, if undefined) a run at a time, until it returns true. */
  weigh(
    guesses: Int32Array | undefined,
    candidates: Int32Array,
    criterion: Criterion,
    take: (costs: Float64Array, first: number) => boolean,
  ): void;
  /** A secret's answer to each guess, until the next call. */
  answersOf(secret: number): ArrayLike<number>;
}

interface Kernel {
  scratchBytes(): number;
  useColours(): void;
  scoreCandidate(tile: number, candidate: number, length: number, answers: number): void;
  largestGroups(tile: number, candidates: number, count: number, length: number): void;
  weighGroups(tile: number, candidates: number, count: number, length: number, weights: number): void;
}

const TILE = 256;

/** The twin of the kernel: for tests, for runtimes without SIMD, and for answers that do not fit a byte. */
export function plainWeigher(space: CodeSpace): Weigher {
  const sizes = new Int32Array(space.scoring.solved + 1);
  const cost = new Float64Array(1);
  return {
    weigh(guesses, candidates, criterion, take) {
      const count = candidates.length;
      const answers = new Int32Array(count);
      for (let i = 0; i < (guesses?.length ?? space.size); i++) {
        for (let j = 0; j < count; j++) {
          answers[j] = space.score(guesses ? guesses[i] : i, candidates[j]);
          sizes[answers[j]]++;
        }
        cost[0] = 0;
        for (const answer of answers) {
          const size = sizes[answer];
          if (size > 0) cost[0] = criterion === "largest" ? Math.max(cost[0], size) : cost[0] + criterion(size, count);
          sizes[answer] = 0;
        }
        if (take(cost, i)) return;
      }
    },
    answersOf: (secret) => Int32Array.from({ length: space.size }, (_, guess) => space.score(guess, secret)),
  };
}

export function fastWeigher(space: CodeSpace): Weigher {
  const kernel = space.scoring.solved <= 0xff ? loadKernel<Kernel>(wasm) : undefined;
  if (!kernel) return plainWeigher(space);
  if (space.setup.coloured) kernel.useColours();
  const { cells, length, size } = space;
  const tileBytes = TILE * (length + space.alphabet.length);
  const weightsAt = kernel.scratchBytes();
  const allTilesAt = weightsAt + 64 * Math.ceil((size + 1) / 8);
  const ownTileAt = allTilesAt + Math.ceil(size / TILE) * tileBytes;
  const candidatesAt = ownTileAt + tileBytes;
  const answersAt = candidatesAt + 2 * length * size;
  const buffer = reserve(kernel.memory, answersAt + size + TILE);
  const bytes = new Uint8Array(buffer);
  const costs = new Float64Array(buffer, 0, TILE);
  const weights = new Float64Array(buffer, weightsAt, size + 1);

  function place(code: number, lane: number): void {
    for (let i = 0; i < length; i++) {
      const symbol = cells[code * length + i];
      bytes[lane + i * TILE] = symbol;
      bytes[lane + (length + symbol) * TILE]++;
    }
  }
  for (let code = 0; code < size; code++) place(code, allTilesAt + Math.floor(code / TILE) * tileBytes + (code % TILE));

  function spellOut(candidates: Iterable<number>): void {
    let at = candidatesAt;
    for (const candidate of candidates) {
      for (let first = candidate * length, i = first; i < first + length; i++) {
        let before = 0;
        for (let j = first; j < i; j++) if (cells[j] === cells[i]) before++;
        bytes[at++] = cells[i];
        bytes[at++] = before;
      }
    }
  }

  const weigh: Weigher["weigh"] = (guesses, candidates, criterion, take) => {
    const count = candidates.length;
    spellOut(candidates);
    if (criterion !== "largest") for (let group = 1; group <= count; group++) weights[group] = criterion(group, count);
    for (let first = 0, total = guesses?.length ?? size; first < total; first += TILE) {
      const lanes = Math.min(TILE, total - first);
      const tile = guesses ? ownTileAt : allTilesAt + (first / TILE) * tileBytes;
      if (guesses) {
        bytes.fill(0, ownTileAt, candidatesAt);
        for (let lane = 0; lane < lanes; lane++) place(guesses[first + lane], ownTileAt + lane);
      }
      if (criterion === "largest") kernel.largestGroups(tile, candidatesAt, count, length);
      else kernel.weighGroups(tile, candidatesAt, count, length, weightsAt);
      if (take(lanes === TILE ? costs : costs.subarray(0, lanes), first)) return;
    }
  };
  return {
    weigh,
    answersOf(secret) {
      spellOut([secret]);
      for (let first = 0; first < size; first += TILE)
        kernel.scoreCandidate(allTilesAt + (first / TILE) * tileBytes, candidatesAt, length, answersAt + first);
      return bytes.subarray(answersAt, answersAt + size);
    },
  };
}
