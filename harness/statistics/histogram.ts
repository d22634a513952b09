/**
 * The buckets hold times from 15 ns to over an hour. Each doubling of the time has 16 of them, so a quantile is right
 * to within about 3%.
 */
export const BUCKETS = 38 * 16;

/** The top bits of a 32-bit float are its exponent and the start of its fraction, so no logarithm is needed. */
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);
/** The fraction has 23 bits, of which this shift keeps the top four. */
const SHIFT = 19;
/** The first bucket is that of 2⁻¹⁶ ms. A float stores its exponent plus 127. */
const FIRST = (127 - 16) * 16;

export function bucketOf(ms: number): number {
  float[0] = ms;
  return Math.min(Math.max((bits[0] >> SHIFT) - FIRST, 0), BUCKETS - 1);
}

function middleOf(bucket: number): number {
  bits[0] = ((bucket + FIRST) << SHIFT) | (1 << (SHIFT - 1));
  return float[0];
}

/** Returns a quantile in milliseconds, or undefined if nothing was counted. */
export function histogramQuantile(counts: Float64Array, share: number): number | undefined {
  let missing = share * counts.reduce((sum, count) => sum + count);
  if (missing === 0) return undefined;
  const bucket = counts.findIndex((count) => {
    missing -= count;
    return missing <= 0;
  });
  return middleOf(bucket);
}
