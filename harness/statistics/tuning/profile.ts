import type { Random } from "../../../games/random.ts";
import { cholesky } from "../cholesky.ts";
import { dot, normal } from "../vectors.ts";
import type { Point } from "./duel.ts";
import type { Features } from "./features.ts";
import type { Model } from "./model.ts";

/** Where an option is no parabola, values far below its best say little about the top. This is how much less they count. */
const WARINESS = 20;
const GUESSES = 12;
const COARSE = 12;
/** In standard errors. */
const SETTLED = 5;
/** Each round, an option is tried in this many pairs of values. */
const PAIRS = 6;

/** The allowed place with the highest value. */
export function peakOf(allowed: number[], valueAt: (place: number) => number): number {
  let [peak, highest] = [allowed[0], -Infinity];
  for (const place of allowed) {
    const value = valueAt(place);
    if (value <= highest) continue;
    peak = place;
    highest = value;
  }
  return peak;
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

  private spreadWith(place: number): number[] {
    return this.covariance.map((row) => dot(row, this.changes[place]));
  }

  /** The standard error of a gain. */
  errorAt(place: number): number {
    return Math.sqrt(Math.max(0, dot(this.spreadWith(place), this.changes[place])));
  }

  /** Where the best place is in each of several worlds that fit the games. */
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
    const rivals = [...this.guesses(allowed, random), allowed[at - 1], allowed[at + 1]].filter(
      (place) => place !== undefined && place !== here,
    );
    const coarse = Array.from(
      { length: COARSE + 1 },
      (_, i) => allowed[Math.round(((allowed.length - 1) * i) / COARSE)],
    );
    const places = [...new Set([here, ...rivals, ...coarse])];
    // Once an option is settled, the others are best judged with it at its best.
    if (allowed.every((place) => place === here || gains[place] < -SETTLED * this.errorAt(place)))
      return [[here, here]];
    const targets = rivals.map((place) => places.indexOf(place));
    let spread = places
      .map((place) => this.spreadWith(place))
      .map((row) => places.map((other) => dot(row, this.changes[other])));
    const worths = targets.map((target) => 1 / Math.sqrt(spread[target][target] + 1e-18));
    const noiseOf = (a: number, b: number) =>
      this.model.noiseAt(gains[a] - gains[b]) * (1 + this.wariness * (gains[a] ** 2 + gains[b] ** 2));
    const noises = places.map((a) => places.map((b) => (noiseOf(a, b) * PAIRS) / boards));
    return Array.from({ length: PAIRS }, () => {
      let best = { gain: -1, a: 0, b: 1, doubt: 1 };
      for (let a = 0; a < places.length; a++) {
        for (let b = a + 1; b < places.length; b++) {
          const doubt = spread[a][a] + spread[b][b] - 2 * spread[a][b] + noises[a][b];
          let gain = 0;
          for (let i = 0; i < targets.length; i++)
            gain += (worths[i] * (spread[a][targets[i]] - spread[b][targets[i]]) ** 2) / doubt;
          if (gain > best.gain) best = { gain, a, b, doubt };
        }
      }
      const told = spread[best.a].map((value, i) => value - spread[best.b][i]);
      spread = spread.map((row, i) => row.map((value, j) => value - (told[i] * told[j]) / best.doubt));
      return [places[best.a], places[best.b]];
    });
  }
}
