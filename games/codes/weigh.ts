import { loadKernel, reserve } from "../simd.ts";
import type { CodeSpace } from "./space.ts";
import { wasm } from "./weigh.generated.ts";

/** What a guess costs: the size of its largest group of candidates, or a sum over the sizes of its groups. */
export type Criterion = "largest" | ((size: number, candidates: number) => number);

/** Hands `take` the costs of the guesses (all codes, if undefined) a run at a time, until it returns true. */
export type Weigher = (
  guesses: Int32Array | undefined,
  candidates: Int32Array,
  criterion: Criterion,
  take: (costs: Float64Array, first: number) => boolean,
) => void;

interface Kernel {
  scratchBytes(): number;
  largestGroups(tile: number, candidates: number, count: number, length: number): void;
  weighGroups(tile: number, candidates: number, count: number, length: number, weights: number): void;
}

const TILE = 256;

/** The twin of the kernel, for tests and for runtimes without SIMD. */
export function plainWeigher(space: CodeSpace): Weigher {
  const sizes = new Int32Array(space.solved + 1);
  const cost = new Float64Array(1);
  return (guesses, candidates, criterion, take) => {
    for (let i = 0; i < (guesses?.length ?? space.size); i++) {
      sizes.fill(0);
      for (const candidate of candidates) sizes[space.score(guesses ? guesses[i] : i, candidate)]++;
      cost[0] = sizes.reduce((total, size) => {
        if (criterion === "largest") return Math.max(total, size);
        return size > 0 ? total + criterion(size, candidates.length) : total;
      }, 0);
      if (take(cost, i)) return;
    }
  };
}

export function fastWeigher(space: CodeSpace): Weigher {
  const kernel = loadKernel<Kernel>(wasm);
  if (!kernel) return plainWeigher(space);
  const { cells, length, size } = space;
  const tileBytes = TILE * (length + space.alphabet.length);
  const weightsAt = kernel.scratchBytes();
  const allTilesAt = weightsAt + 64 * Math.ceil((size + 1) / 8);
  const ownTileAt = allTilesAt + Math.ceil(size / TILE) * tileBytes;
  const candidatesAt = ownTileAt + tileBytes;
  const buffer = reserve(kernel.memory, candidatesAt + 2 * length * size);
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

  function spellOut(candidates: Int32Array): void {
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

  return (guesses, candidates, criterion, take) => {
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
}
