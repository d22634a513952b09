/** Times from 15 ns to over an hour, in buckets a sixteenth of an octave wide: a quantile is within about 3%. */
export const BUCKETS = 38 * 16;

/** The top bits of a 32-bit float are its octave and its place within it, so no logarithm is needed. */
const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);
const SHIFT = 19;
const FIRST = (127 - 16) * 16;

export function bucketOf(ms: number): number {
  float[0] = ms;
  return Math.min(Math.max((bits[0] >> SHIFT) - FIRST, 0), BUCKETS - 1);
}

function middleOf(bucket: number): number {
  bits[0] = ((bucket + FIRST) << SHIFT) | (1 << (SHIFT - 1));
  return float[0];
}

/** In milliseconds; undefined when nothing was counted. */
export function histogramQuantile(counts: Float64Array, share: number): number | undefined {
  let missing = share * counts.reduce((sum, count) => sum + count);
  if (missing === 0) return undefined;
  return middleOf(
    counts.findIndex((count) => {
      missing -= count;
      return missing <= 0;
    }),
  );
}
