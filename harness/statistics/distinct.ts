/** Hashes are whole numbers below this. */
export const HASH_RANGE = 2 ** 44;

/** Counts distinct hashes in bounded memory, by how closely the smallest lie together (a k-minimum-values sketch). */
export class DistinctCount {
  private smallest = new Set<number>();
  private ceiling = HASH_RANGE;
  private readonly size: number;

  /** Up to `size` values are counted exactly. Beyond that, the relative error is about 1/√size. */
  constructor(size = 8192) {
    this.size = size;
  }

  add(hashes: ArrayLike<number>): this {
    for (let i = 0; i < hashes.length; i++) {
      if (hashes[i] >= this.ceiling) continue;
      this.smallest.add(hashes[i]);
      // Sorting is slow, so the set may grow to twice its size before it is trimmed.
      if (this.smallest.size > 2 * this.size) this.kept();
    }
    return this;
  }

  /** Drops all but the smallest hashes, and returns those. Adding them to a new count gives this one again. */
  kept(): Float64Array {
    const kept = Float64Array.from(this.smallest).sort().slice(0, this.size);
    if (this.smallest.size > this.size) {
      this.smallest = new Set(kept);
      this.ceiling = kept[this.size - 1];
    }
    return kept;
  }

  /** `total` values were added. An estimate that cannot be told from that is taken to mean no repeats. */
  count(total: number): number {
    const kept = this.kept();
    if (kept.length < this.size) return kept.length;
    const estimate = Math.round(((this.size - 1) * HASH_RANGE) / kept[this.size - 1]);
    return estimate > total * (1 - 4 / Math.sqrt(this.size)) ? total : estimate;
  }
}
