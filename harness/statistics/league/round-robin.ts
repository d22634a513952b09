// Estimates what a round robin would give, from pairings that have been played unevenly or not at all.
//
// A pairing's true result is what two strengths predict, plus a misfit of its own: a random effect, as in Williams's
// model of overdispersion. A well-played pairing therefore counts as it was observed, an unplayed one as the strengths
// predict, and the others in between. The size of the misfits is learned from the games.

import { cholesky, inverseOf } from "../cholesky.ts";
import { link, sandwich } from "../ratings.ts";
import { diagonal, dot, product } from "../vectors.ts";
import { covarianceAfterShrinking, shrinkagePrior } from "./shrinkage.ts";

/** Before it has played, a version may lie anywhere within about this distance of the others. */
const UNKNOWN_STRENGTH = 6;
/**
 * Before any game, all sizes of misfit up to 1 are equally likely. Each of these stands for a range as wide as itself.
 */
const MISFIT_SIZES = Array.from({ length: 10 }, (_, halvings) => 2 ** -halvings);

export interface Pairing {
  a: number;
  b: number;
}

/** The mean result of `a` against `b`, and the variance of that mean. */
export interface Observed extends Pairing {
  mean: number;
  variance: number;
}

/** How a lead in strength shows in a result. */
export interface Curve {
  result(lead: number): number;
  /** How fast the result changes with the lead. Noise and misfits vary in proportion to it. */
  slope(result: number): number;
}

/** What is believed of one pairing's true result. */
export interface Belief extends Pairing {
  mean: number;
  /** How much it moves with the lead in strength, and the variance that it has beside that. */
  slope: number;
  variance: number;
}

/** The pairings near given strengths, each as a measurement of how much its lead should change. */
class Linearised {
  private readonly size: number;
  private readonly steps: (Pairing & { step: number; noise: number; slope: number })[];

  constructor(observed: Observed[], strengths: number[], curve: Curve) {
    this.size = strengths.length;
    this.steps = observed.map(({ a, b, mean, variance }) => {
      const expected = curve.result(strengths[a] - strengths[b]);
      const slope = curve.slope(expected);
      return { a, b, step: (mean - expected) / slope, noise: variance / slope ** 2, slope };
    });
  }

  /** The normal equations under a variance of the misfits, and the part of the deviance that needs no solving. */
  equations(misfit: number) {
    const precision = diagonal(new Array<number>(this.size).fill(UNKNOWN_STRENGTH ** -2));
    const pull = new Float64Array(this.size);
    let deviance = 0;
    for (const pairing of this.steps) {
      const { a, b, step, noise, slope } = pairing;
      const weight = 1 / (noise + misfit / slope);
      link(precision, pairing, weight);
      pull[a] += weight * step;
      pull[b] -= weight * step;
      deviance += weight * step * step - Math.log(weight);
    }
    return { precision, pull, deviance };
  }

  /** Minus twice the log-likelihood of a variance of the misfits, whatever the strengths are. */
  private deviance(misfit: number): number {
    const { precision, pull, deviance } = this.equations(misfit);
    const solved = new Float64Array(this.size);
    let sum = deviance;
    for (const [i, row] of cholesky(precision).entries()) {
      solved[i] = (pull[i] - dot(row, solved)) / row[i];
      sum += 2 * Math.log(row[i]) - solved[i] ** 2;
    }
    return sum;
  }

  /**
   * The variance of the misfits, as a mean over all sizes by their likelihood. It stays large until games show
   * otherwise.
   */
  misfit(): number {
    const deviances = MISFIT_SIZES.map((size) => this.deviance(size ** 2));
    const least = Math.min(...deviances);
    const likelihoods = deviances.map((deviance, i) => MISFIT_SIZES[i] * Math.exp((least - deviance) / 2));
    const variances = MISFIT_SIZES.map((size) => size ** 2);
    return dot(likelihoods, variances) / likelihoods.reduce((sum, each) => sum + each);
  }
}

export interface Beliefs {
  /** One for each pairing that was asked about. */
  pairings: Belief[];
  /** The covariance of the strengths. */
  covariance: Float64Array[];
}

/** `start` are strengths that fit roughly. Results and strengths must be scaled to a size of about 1. */
export function estimatePairings(
  observed: Observed[],
  wanted: Pairing[],
  start: number[],
  curve: Curve,
  mayMisfit: boolean,
): Beliefs {
  const near = new Linearised(observed, start, curve);
  const misfit = mayMisfit ? near.misfit() : 0;
  const { precision, pull } = near.equations(misfit);
  const solve = () => {
    const covariance = inverseOf(precision);
    return { covariance, strengths: start.map((strength, i) => strength + dot(covariance[i], pull)) };
  };
  const played = [...new Set(observed.flatMap(({ a, b }) => [a, b]))];
  const plain = solve();
  const { centre, weight } = shrinkagePrior(plain, played);
  for (const version of played) {
    precision[version][version] += weight;
    pull[version] += weight * (centre - start[version]);
  }
  const shrunk = solve();
  const { strengths } = shrunk;
  const keyOf = ({ a, b }: Pairing) => a * start.length + b;
  const byPairing = new Map(observed.map((pairing) => [keyOf(pairing), pairing]));
  const pairings = wanted.map(({ a, b }): Belief => {
    const predicted = curve.result(strengths[a] - strengths[b]);
    const slope = curve.slope(predicted);
    const own = byPairing.get(keyOf({ a, b }));
    if (!own) return { a, b, mean: predicted, slope, variance: misfit * slope };
    const fromModel = own.variance / (own.variance + misfit * slope);
    const mean = own.mean + fromModel * (predicted - own.mean);
    return { a, b, mean, slope: fromModel * slope, variance: fromModel * misfit * slope };
  });
  return { pairings, covariance: covarianceAfterShrinking(plain, shrunk) };
}

/**
 * This holds the covariance of the ratings that follow from some beliefs, and says how far more games would reduce it.
 */
export class RatingUncertainty {
  readonly covariance: Float64Array[];
  private readonly beliefs: Beliefs;
  private readonly weightOf: (pairing: Pairing) => number;
  private readonly response: Float64Array[];
  /** The covariance of the weighted totals of results with the strengths. */
  private readonly shared: Float64Array[];

  /** The ratings change by `response` times the change in each version's total of results, each with its weight. */
  constructor(beliefs: Beliefs, weightOf: (pairing: Pairing) => number, response: Float64Array[]) {
    const zeros = () => diagonal(response.map(() => 0));
    const slopes = zeros();
    for (const pairing of beliefs.pairings) link(slopes, pairing, weightOf(pairing) * pairing.slope);
    this.beliefs = beliefs;
    this.weightOf = weightOf;
    this.response = response;
    this.shared = product(slopes, beliefs.covariance);
    const totals = product(this.shared, slopes);
    for (const pairing of beliefs.pairings) link(totals, pairing, weightOf(pairing) ** 2 * pairing.variance);
    this.covariance = sandwich(response, totals);
  }

  /**
   * Gives the function that says how much of these doubts a pairing would remove, if it were observed with some noise.
   */
  gains(doubts: Float64Array[]): (pairing: Belief, noise: number) => number {
    const byTotals = sandwich(this.response, doubts);
    const columns = this.shared.map((_, j) => Float64Array.from(this.shared, (row) => row[j]));
    const mixed = product(columns, byTotals);
    const byStrengths = product(mixed, columns);
    return (pairing, noise) => {
      const { a, b, slope, variance } = pairing;
      const across = (matrix: Float64Array[]) => matrix[a][a] + matrix[b][b] - matrix[a][b] - matrix[b][a];
      const own = this.weightOf(pairing) * variance;
      const told = slope ** 2 * across(byStrengths) + 2 * slope * own * across(mixed) + own ** 2 * across(byTotals);
      return told / (slope ** 2 * across(this.beliefs.covariance) + variance + noise);
    };
  }
}
