import type { Random } from "../../../games/random.ts";
import { cholesky } from "../cholesky.ts";
import { dot, normal } from "../vectors.ts";
import type { Point } from "./duel.ts";
import type { Features } from "./features.ts";
import type { Model } from "./model.ts";
import { evenlySpaced, peakOf } from "./places.ts";

/**
 * Where an option is no parabola, values far below its best say little about the top. This is how much less they count.
 */
const WARINESS = 20;
/** The best place is guessed from this many random draws of the model. */
const GUESSES = 12;
/** Beside those guesses, the ends of this many equal stretches of the range may be tried. */
const COARSE = 12;
/** An option is settled once every other place is worse by this many standard errors. */
const SETTLED = 5;
/** Each round, an option is tried in this many pairs of values. */
const PAIRS = 6;

/** This is a place that might be the best, with how much it is worth to reduce the variance of its gain. */
interface Target {
  index: number;
  weight: number;
}

/**
 * Finds the two places whose duel would most reduce the targets' variances. `variance` is that of the duel's result.
 */
function mostTellingPair(covariance: number[][], noises: number[][], targets: Target[]) {
  let best = { reduction: -1, a: 0, b: 1, variance: 1 };
  for (let a = 0; a < covariance.length; a++) {
    for (let b = a + 1; b < covariance.length; b++) {
      const variance = covariance[a][a] + covariance[b][b] - 2 * covariance[a][b] + noises[a][b];
      let reduction = 0;
      for (const { index, weight } of targets) {
        reduction += (weight * (covariance[a][index] - covariance[b][index]) ** 2) / variance;
      }
      if (reduction > best.reduction) best = { reduction, a, b, variance };
    }
  }
  return best;
}

/** What the model believes of one option while the others stay at a point: the gain at each place over that point's. */
export class Profile {
  readonly gains: number[];
  private readonly model: Model;
  private readonly changes: number[][];
  private readonly covariance: number[][];
  private readonly here: number;
  private readonly wariness: number;

  constructor(model: Model, features: Features, point: Point, option: number) {
    const { terms, changes } = features.along(point, option);
    const weights = terms.map((term) => model.weights[term]);
    this.model = model;
    this.wariness = WARINESS * model.roughnessOf(option);
    this.changes = changes;
    this.here = point[option];
    this.gains = changes.map((change) => dot(change, weights));
    this.covariance = terms.map((a) => terms.map((b) => model.covariance[Math.max(a, b)][Math.min(a, b)]));
  }

  /** Returns the covariance of each term's weight with the gain at a place. */
  private covarianceWith(place: number): number[] {
    return this.covariance.map((row) => dot(row, this.changes[place]));
  }

  /** The standard error of a gain. */
  errorAt(place: number): number {
    return Math.sqrt(Math.max(0, dot(this.covarianceWith(place), this.changes[place])));
  }

  /** Draws several sets of weights that fit the games, and returns the best place under each (Thompson sampling). */
  private guesses(allowed: number[], random: Random): number[] {
    const root = cholesky(this.covariance);
    return Array.from({ length: GUESSES }, () => {
      const draws = root.map(() => normal(random));
      const shift = root.map((row) => dot(row, draws));
      return peakOf(allowed, (place) => this.gains[place] + dot(this.changes[place], shift));
    });
  }

  /**
   * The pairs of places whose duels, on `boards` boards in all, would tell most about which place is the best. Under
   * a plain parabola they lie far apart, and where the shape is in doubt, near the top.
   */
  pairsToTry(allowed: number[], boards: number, random: Random): [number, number][] {
    const { here, gains } = this;
    const at = allowed.indexOf(here);
    const neighbours = [allowed[at - 1], allowed[at + 1]];
    const rivals = [...this.guesses(allowed, random), ...neighbours].filter(
      (place) => place !== undefined && place !== here,
    );
    // Once an option is settled, the others are best judged with it at its best.
    const isSettled = allowed.every((place) => place === here || gains[place] < -SETTLED * this.errorAt(place));
    if (isSettled) return [[here, here]];

    // From here on, a place is known by its index in this list.
    const places = [...new Set([here, ...rivals, ...evenlySpaced(allowed, COARSE)])];
    let covariance = places
      .map((place) => this.covarianceWith(place))
      .map((row) => places.map((other) => dot(row, this.changes[other])));
    const targets = rivals.map((place): Target => {
      const index = places.indexOf(place);
      return { index, weight: 1 / Math.sqrt(covariance[index][index] + 1e-18) };
    });
    const noiseOf = (a: number, b: number) =>
      this.model.noiseAt(gains[a] - gains[b]) * (1 + this.wariness * (gains[a] ** 2 + gains[b] ** 2));
    const noises = places.map((a) => places.map((b) => (noiseOf(a, b) * PAIRS) / boards));

    const pairs: [number, number][] = [];
    while (pairs.length < PAIRS) {
      const { a, b, variance } = mostTellingPair(covariance, noises, targets);
      pairs.push([places[a], places[b]]);
      // The next pair is chosen as if this one had been played already.
      const withDuel = covariance[a].map((value, i) => value - covariance[b][i]);
      covariance = covariance.map((row, i) => row.map((value, j) => value - (withDuel[i] * withDuel[j]) / variance));
    }
    return pairs;
  }
}
