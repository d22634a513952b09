// Shrinks a league's strengths towards their centre, as the estimator of James and Stein does. A version that begins with
// bad luck gets fewer games to make up for it, which spreads the strengths too far, and this undoes that bias.

import { dot, sum } from "../vectors.ts";

/** In simulations, the schedule spreads a field about this many times as far as its errors alone would. */
const SCHEDULE_FACTOR = 2;

/** The versions' strengths, and the covariance of their errors. */
export interface Strengths {
  strengths: number[];
  covariance: Float64Array[];
}

/** A prior for any one version: the centre of the field, with its precision as the weight. */
export interface Prior {
  centre: number;
  weight: number;
}

/**
 * Divides the total variance of the strengths by the variance of the field's width. With equal errors, that gives one
 * less than the number of versions. It is near 1 for two tiers whose gap is far less certain than everything else.
 */
function effectiveDimension(offsets: number[], covariance: number[][]): number {
  const ofAll = sum(covariance.map((row, i) => row[i] - sum(row) / row.length));
  const ofWidth = sum(covariance.map((row, i) => offsets[i] * dot(row, offsets))) / dot(offsets, offsets);
  return ofAll / ofWidth;
}

export function shrinkagePrior({ strengths, covariance }: Strengths, played: number[]): Prior {
  const centre = sum(played.map((version) => strengths[version] / played.length));
  const offsets = played.map((version) => strengths[version] - centre);
  const squares = dot(offsets, offsets);
  if (squares === 0) return { centre, weight: 0 };
  const ofPlayed = played.map((a) => played.map((b) => covariance[a][b]));
  // The error of the width is as likely to narrow the field as to widen it, so only the other errors need undoing.
  const byErrors = SCHEDULE_FACTOR * (effectiveDimension(offsets, ofPlayed) - 1);
  // By James and Stein, three versions tell nothing about each other.
  const amount = Math.min(byErrors, played.length - 3);
  return { centre, weight: Math.max(0, amount) / squares };
}

/** The prior may be wrong for this field, so the whole move that it caused counts as one more error. */
export function covarianceAfterShrinking(plain: Strengths, shrunk: Strengths): Float64Array[] {
  const moves = shrunk.strengths.map((strength, version) => strength - plain.strengths[version]);
  return shrunk.covariance.map((row, a) => row.map((cell, b) => cell + moves[a] * moves[b]));
}
