import { inverseOf } from "./cholesky.ts";
import { type Estimate, overBoards } from "./interval.ts";
import { dot, product } from "./vectors.ts";

export interface PairingScore {
  a: number;
  b: number;
  games: number;
  /** These are the points of `a`. */
  points: number;
}

export interface Ratings {
  values: number[];
  covariance: Float64Array[];
}

/** The share of the points that `a` should take from `b`, by the ratings. */
export type Expectation = (a: number, b: number) => number;

export const ELO_PER_LOGIT = 400 / Math.LN10;

export const expectedShare = (leadInLogits: number) => 1 / (1 + Math.exp(-leadInLogits));

/** Adds a pairing to a graph Laplacian, which is the form of matrix in which pairings tie ratings together. */
export function link(matrix: Float64Array[], { a, b }: { a: number; b: number }, weight: number): void {
  matrix[a][a] += weight;
  matrix[b][b] += weight;
  matrix[a][b] -= weight;
  matrix[b][a] -= weight;
}

/**
 * Returns the curvature before any pairing is linked. Games determine only differences, so a 1 in every cell pins the
 * sum of the ratings. A little more on the diagonal pins any entrant that has yet to play.
 */
export const unlinked = (entrants: number) =>
  Array.from({ length: entrants }, (_, i) => new Float64Array(entrants).fill(1).fill(1 + 1e-6, i, i + 1));

/** The covariance of ratings that respond in this way to noise of this covariance. */
export const sandwich = (response: Float64Array[], noise: Float64Array[]) =>
  product(product(response, noise), response);

export const varianceOfLead = (covariance: Float64Array[], a: number, b: number) =>
  covariance[a][a] + covariance[b][b] - 2 * covariance[a][b];

export interface Fit {
  /** The strengths are in logits, and sum to zero. */
  strengths: number[];
  /** How the strengths respond to a change in points. */
  response: Float64Array[];
}

/** Fits a Bradley-Terry model by Newton's method. */
export function fitStrengths(
  entrants: number,
  pairings: PairingScore[],
  start = new Array<number>(entrants).fill(0),
): Fit {
  const strengths = start.slice();
  for (let iteration = 0; ; iteration++) {
    const surplus = new Float64Array(entrants);
    const curvature = unlinked(entrants);
    for (const pairing of pairings) {
      const share = expectedShare(strengths[pairing.a] - strengths[pairing.b]);
      const unexpected = pairing.points - pairing.games * share;
      surplus[pairing.a] += unexpected;
      surplus[pairing.b] -= unexpected;
      link(curvature, pairing, pairing.games * share * (1 - share));
    }
    const response = inverseOf(curvature);
    const step = response.map((row) => dot(row, surplus));
    const size = Math.max(...step.map(Math.abs));
    if (size < 1e-7 || iteration === 200) return { strengths, response };
    // Far from the answer a full step can overshoot.
    for (let i = 0; i < entrants; i++) strengths[i] += step[i] * Math.min(1, 2 / size);
  }
}

/** The imaginary draws that each pairing has at first. Their total is one less than the number of entrants. */
export const evenDraws = (entrants: number, pairings: number) => Math.min(1, (entrants - 1) / pairings);

const withDraws = ({ a, b, games, points }: PairingScore, draws: number): PairingScore => ({
  a,
  b,
  games: games + draws,
  points: points + draws / 2,
});

/**
 * Fits the model with some imaginary draws, so that a clean sweep has a finite rating. Returns each pairing's draws too.
 *
 * A draw between very unequal entrants is an upset. If each such pairing had one, they would outweigh the few real
 * upsets, and a wide gap would come out far too small. So, as in Firth's method, a pairing gets as much of a draw as its
 * leverage, which is the share that its own games have in deciding its lead. A first fit, with even draws, gives the
 * leverages.
 */
export function fitWithDraws(entrants: number, pairings: PairingScore[]): Fit & { draws: number[] } {
  const even = pairings.map((pairing) => withDraws(pairing, evenDraws(entrants, pairings.length)));
  const first = fitStrengths(entrants, even);
  const draws = even.map(({ a, b, games }) => {
    const share = expectedShare(first.strengths[a] - first.strengths[b]);
    return games * share * (1 - share) * varianceOfLead(first.response, a, b);
  });
  const byLeverage = pairings.map((pairing, i) => withDraws(pairing, draws[i]));
  return { ...fitStrengths(entrants, byLeverage, first.strengths), draws };
}

/**
 * One joint Bradley-Terry fit, in Elo around a mean of zero. `pointsCovariance` gives that of the entrants' total
 * points as measured from board to board, so the intervals hold however the games on a board depend on each other.
 */
export function fitJointly(
  pairings: PairingScore[],
  entrants: number,
  pointsCovariance: (expected: Expectation) => ArrayLike<number>[],
): Ratings {
  const { strengths, response, draws } = fitWithDraws(entrants, pairings);
  const noise = pointsCovariance((a, b) => expectedShare(strengths[a] - strengths[b])).map((row) =>
    Float64Array.from(row),
  );
  // The imaginary draws are as uncertain as real games; without them a clean sweep would look exact.
  for (const [i, pairing] of pairings.entries()) link(noise, pairing, draws[i] / 4);
  const inElo = (matrix: Float64Array[]) => matrix.map((row) => row.map((cell) => cell * ELO_PER_LOGIT ** 2));
  return {
    values: strengths.map((strength) => strength * ELO_PER_LOGIT),
    covariance: inElo(sandwich(response, noise)),
  };
}

/** One rating with its interval, or its lead over another. */
export function ratingOf({ values, covariance }: Ratings, boards: number, a: number, b?: number): Estimate {
  if (b === undefined) return overBoards(values[a], covariance[a][a], boards);
  return overBoards(values[a] - values[b], varianceOfLead(covariance, a, b), boards);
}
