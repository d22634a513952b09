import { inverse, Matrix } from "ml-matrix";
import { type Estimate, overBoards } from "./interval.ts";

export interface PairingScore {
  a: number;
  b: number;
  games: number;
  /** Those of `a`. */
  points: number;
}

export interface Ratings {
  elo: number[];
  covariance: number[][];
}

/** The share of the points that `a` should take from `b`, by the ratings. */
export type Expectation = (a: number, b: number) => number;

export const ELO_PER_LOGIT = 400 / Math.LN10;
/** Each pairing gets one drawn game that was never played, so that a clean sweep has a finite rating. */
const VIRTUAL_GAMES = 1;

const expected = (lead: number) => 1 / (1 + Math.exp(-lead));

/** Adds to a matrix of the form in which a pairing ties two ratings together. */
function link(matrix: Matrix, { a, b }: PairingScore, weight: number): void {
  for (const [row, column, sign] of [
    [a, a, 1],
    [b, b, 1],
    [a, b, -1],
    [b, a, -1],
  ]) {
    matrix.set(row, column, matrix.get(row, column) + sign * weight);
  }
}

/** Newton's method. Returns the strengths, which sum to zero, and how they respond to a change in points. */
function fit(entrants: number, pairings: PairingScore[]): { strengths: number[]; response: Matrix } {
  const strengths = new Array<number>(entrants).fill(0);
  for (let iteration = 0; ; iteration++) {
    const surplus = new Array<number>(entrants).fill(0);
    // Only differences are determined. The constant term pins the sum, and the ridge any entrant yet to play.
    const curvature = Matrix.ones(entrants, entrants).add(Matrix.eye(entrants).mul(1e-6));
    for (const pairing of pairings) {
      const share = expected(strengths[pairing.a] - strengths[pairing.b]);
      const games = pairing.games + VIRTUAL_GAMES;
      const unexpected = pairing.points + VIRTUAL_GAMES / 2 - games * share;
      surplus[pairing.a] += unexpected;
      surplus[pairing.b] -= unexpected;
      link(curvature, pairing, games * share * (1 - share));
    }
    const response = inverse(curvature);
    const step = response.mmul(Matrix.columnVector(surplus)).getColumn(0);
    const size = Math.max(...step.map(Math.abs));
    if (size < 1e-7 || iteration === 200) return { strengths, response };
    // Far from the answer a full step can overshoot.
    for (let i = 0; i < entrants; i++) strengths[i] += step[i] * Math.min(1, 2 / size);
  }
}

/**
 * One joint Bradley-Terry fit, in Elo around a mean of zero. `pointsCovariance` gives that of the entrants' total
 * points as measured from board to board, so the intervals hold however the games on a board depend on each other.
 */
export function fitRatings(
  pairings: PairingScore[],
  entrants: number,
  pointsCovariance: (expected: Expectation) => number[][],
): Ratings {
  const { strengths, response } = fit(entrants, pairings);
  const noise = new Matrix(pointsCovariance((a, b) => expected(strengths[a] - strengths[b])));
  // The virtual games are as uncertain as real ones; without them a clean sweep would look exact.
  for (const pairing of pairings) link(noise, pairing, VIRTUAL_GAMES / 4);
  return {
    elo: strengths.map((strength) => strength * ELO_PER_LOGIT),
    covariance: response
      .mmul(noise)
      .mmul(response)
      .mul(ELO_PER_LOGIT ** 2)
      .to2DArray(),
  };
}

/** One rating with its interval, or its lead over another. */
export function ratingOf({ elo, covariance }: Ratings, boards: number, a: number, b?: number): Estimate {
  if (b === undefined) return overBoards(elo[a], covariance[a][a], boards);
  return overBoards(elo[a] - elo[b], covariance[a][a] + covariance[b][b] - 2 * covariance[a][b], boards);
}
