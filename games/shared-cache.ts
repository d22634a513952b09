import { once } from "./once.ts";
import { hashText } from "./random.ts";

/**
 * An entry is a value and the two 32-bit hashes of its key. Each hash is stored XORed with the value, so an entry that
 * two threads wrote at once matches no key.
 */
const ENTRY = 3;
const BUCKET = 2 * ENTRY;
const BUSY_CELLS = 4096;
/** The table begins small and doubles, since touching a new page of memory costs as much as a hundred look-ups. */
const FIRST_BUCKETS = 1024;
/** The table doubles once it has dropped more than one entry for this many buckets. */
const BUCKETS_PER_DROP = 64;
/** The head of the memory holds two counters at these places, each in a cache line of its own. */
const DOUBLINGS = 0;
const DROPS = 16;
const HEAD_CELLS = 32;

export const cacheBytes = (buckets = 2 ** 21) => 4 * (HEAD_CELLS + BUSY_CELLS + BUCKET * buckets);

const ownMemory = once(() => new ArrayBuffer(cacheBytes()));
let unnamed = 0;

/**
 * A lock-free table in which threads keep results for each other. A result is a whole number from 0. The table may
 * forget any entry, and drops those with smaller values first.
 */
export class SharedCache {
  private readonly cells: Int32Array;
  private readonly busy: Int32Array;
  private readonly head: Int32Array;
  private readonly mostBuckets: number;
  private readonly lowSalt: number;
  private readonly highSalt: number;

  /** Caches of the same memory and name are the same. By default it is a new one, for this thread alone. */
  constructor(memory: ArrayBufferLike = ownMemory(), name = `own ${++unnamed}`) {
    this.head = new Int32Array(memory, 0, HEAD_CELLS);
    this.busy = new Int32Array(memory, 4 * HEAD_CELLS, BUSY_CELLS);
    this.cells = new Int32Array(memory, 4 * (HEAD_CELLS + BUSY_CELLS));
    this.mostBuckets = this.cells.length / BUCKET;
    this.lowSalt = hashText(name);
    this.highSalt = hashText(`${name}.`);
  }

  private get buckets(): number {
    return Math.min(FIRST_BUCKETS << this.head[DOUBLINGS], this.mostBuckets);
  }

  /** Returns -1 if the key has no value. */
  get(lowKey: number, highKey: number): number {
    const { cells } = this;
    const low = lowKey ^ this.lowSalt;
    const high = highKey ^ this.highSalt;
    for (let at = (low & (this.buckets - 1)) * BUCKET, end = at + BUCKET; at < end; at += ENTRY) {
      const value = cells[at];
      if ((cells[at + 1] ^ value) === low && (cells[at + 2] ^ value) === high) return value;
    }
    return -1;
  }

  set(lowKey: number, highKey: number, value: number): void {
    const { cells, buckets } = this;
    const low = lowKey ^ this.lowSalt;
    const first = (low & (buckets - 1)) * BUCKET;
    const second = first + ENTRY;
    let at = first;
    if ((cells[first + 1] ^ cells[first]) !== low) {
      if (cells[second + 1] !== 0 && (cells[second + 1] ^ cells[second]) !== low) this.head[DROPS]++;
      if (value < cells[first]) at = second;
      else for (let i = 0; i < ENTRY; i++) cells[second + i] = cells[first + i];
    }
    cells[at] = value;
    cells[at + 1] = low ^ value;
    cells[at + 2] = highKey ^ this.highSalt ^ value;
    if (buckets < this.mostBuckets && this.head[DROPS] * BUCKETS_PER_DROP > buckets) this.double(buckets);
  }

  /** What other threads write meanwhile may be lost, like any entry. */
  private double(buckets: number): void {
    const { cells, head } = this;
    const half = buckets * BUCKET;
    const doublings = Math.log2(buckets / FIRST_BUCKETS);
    head[DROPS] = 0;
    cells.copyWithin(half, 0, half);
    if (Atomics.compareExchange(head, DOUBLINGS, doublings, doublings + 1) !== doublings) return;
    for (let at = 0; at < half; at += ENTRY) {
      const spare = (cells[at + 1] ^ cells[at]) & buckets ? at : at + half;
      for (let i = spare; i < spare + ENTRY; i++) cells[i] = 0;
    }
  }

  /**
   * Does the pieces of a job until `work` returns true. A piece that another thread is working on comes last, when its
   * result is likely to be here. No thread ever waits, so none depends on another staying alive.
   */
  shareOut(job: number, pieces: Iterable<number>, work: (piece: number) => boolean): void {
    const later: number[] = [];
    for (const piece of pieces) {
      const mark = (job ^ this.lowSalt) + Math.imul(piece, 0x9e3779b1);
      const cell = (mark >>> 8) % BUSY_CELLS;
      if (Atomics.exchange(this.busy, cell, mark) === (mark | 0)) {
        later.push(piece);
        continue;
      }
      const isOver = work(piece);
      Atomics.compareExchange(this.busy, cell, mark, 0);
      if (isOver) break;
    }
    for (const piece of later) if (work(piece)) return;
  }
}
