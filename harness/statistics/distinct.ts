/** Up to this many values are counted exactly. Beyond it, the error is about 1%. */
const KEPT = 8192;
/** Hashes are whole numbers below this. */
export const HASH_RANGE = 2 ** 44;

/** Counts distinct hashes in bounded memory, by how closely the smallest of them lie together. */
export class DistinctCount {
  private smallest = new Set<number>();
  private ceiling = HASH_RANGE;

  add(hashes: ArrayLike<number>): this {
    for (let i = 0; i < hashes.length; i++) {
      if (hashes[i] < this.ceiling && this.smallest.add(hashes[i]).size > 2 * KEPT) this.kept();
    }
    return this;
  }

  /** Adding these to a new count gives this one again. */
  kept(): Float64Array {
    const kept = Float64Array.from(this.smallest).sort().slice(0, KEPT);
    if (this.smallest.size > KEPT) {
      this.smallest = new Set(kept);
      this.ceiling = kept[KEPT - 1];
    }
    return kept;
  }

  /** `total` values were added. An estimate that cannot be told from that is taken to mean no repeats. */
  count(total: number): number {
    const kept = this.kept();
    if (kept.length < KEPT) return kept.length;
    const estimate = Math.round(((KEPT - 1) * HASH_RANGE) / kept[KEPT - 1]);
    return estimate > total * (1 - 4 / Math.sqrt(KEPT)) ? total : estimate;
  }
}
