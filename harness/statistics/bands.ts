const FEW_VALUES = 8;
const BANDS = 5;

/** The upper ends of bands for values like these: one for each if they are few, and else five with about as many in each. */
export function bandsFor(sample: readonly number[]): number[] {
  const sorted = sample.toSorted((a, b) => a - b);
  const distinct = [...new Set(sorted)];
  if (distinct.length <= FEW_VALUES) return distinct;
  return [
    ...new Set(Array.from({ length: BANDS }, (_, band) => sorted[Math.ceil(((band + 1) * sorted.length) / BANDS) - 1])),
  ];
}

/** The last band takes in all that lies beyond it. */
export function bandOf(value: number, bands: readonly number[]): number {
  let band = 0;
  while (band < bands.length - 1 && value > bands[band]) band++;
  return band;
}
