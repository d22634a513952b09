const FEW_VALUES = 8;
const BANDS = 5;

/**
 * The upper ends of bands for distinct values in ascending order, each with how often it came. There is one band for
 * each value if they are few, and else five with about as many in each.
 */
export function bandsForCounts(counts: readonly [value: number, count: number][]): number[] {
  if (counts.length <= FEW_VALUES) return counts.map(([value]) => value);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  const bandsFilledBy = (seen: number) => Math.floor((seen * BANDS) / total);
  const upperEnds: number[] = [];
  let seen = 0;
  for (const [value, count] of counts) {
    if (bandsFilledBy(seen + count) > bandsFilledBy(seen)) upperEnds.push(value);
    seen += count;
  }
  return upperEnds;
}

export function bandsFor(sample: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const value of sample.toSorted((a, b) => a - b)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return bandsForCounts([...counts]);
}

/** The last band takes in all that lies beyond it. */
export function bandOf(value: number, bands: readonly number[]): number {
  let band = 0;
  while (band < bands.length - 1 && value > bands[band]) band++;
  return band;
}
