import { inverseOf } from "../cholesky.ts";
import { diagonal, dot } from "../vectors.ts";
import type { Axis } from "./duel.ts";
import type { Features } from "./features.ts";

/** What the sizes of an option's waves and of the products are taken to be, as shares of the parabolas', until games say more. */
const USUAL_WAVES = 0.1;
const USUAL_PRODUCTS = 0.1;
/** Such a guess counts as much as this many terms that are known. */
const TRUST = 1;
/** A duel that is off by more standard deviations than about this counts for less. */
const OUTLIER = 3;
/** The model is taken to be wrong about a candidate by this share of how far that is from the best, so that it fits best near the top. */
const MISFIT = 0.2;
/** How far a parabola is expected to open downwards, in standard deviations: people choose ranges with the best inside. */
const CURVATURE = 0.3;

export interface Observation {
  difference: Float64Array;
  boards: number;
  /** Of a size around 1. */
  lead: number;
  /** The features of the best point so far, less those of each candidate. */
  shortfalls: Float64Array[];
}

/**
 * Bayesian regression of duels on the features. How large each group of terms is, and how noisy a board, is learned
 * too, by MacKay's rule. So waves and products count only where the games show them, and an idle option fades away.
 */
export class Model {
  weights: number[];
  covariance: Float64Array[];
  /** The variance of one board's lead. */
  noise = 0.5;
  private readonly features: Features;
  private readonly axes: Axis[];
  /** Then strength is in logits, and a lead levels off at 1. */
  private readonly isByWins: boolean;
  private sizes: number[];

  constructor(features: Features, axes: Axis[], isByWins: boolean) {
    this.features = features;
    this.axes = axes;
    this.isByWins = isByWins;
    this.sizes = this.usualSizes(axes.map(() => 0.5));
    this.weights = this.priorMeans();
    this.covariance = diagonal(this.priorVariances());
  }

  private usualSizes(parabolas: number[]): number[] {
    const typical = parabolas.reduce((sum, size) => sum + size) / parabolas.length;
    return [...parabolas.flatMap((size) => [typical / 2, USUAL_WAVES * size]), USUAL_PRODUCTS * typical];
  }

  private priorVariances(): number[] {
    return this.features.terms.map(({ group, share }) => share * this.sizes[group]);
  }

  private priorMeans(): number[] {
    const means = this.features.terms.map(() => 0);
    for (const [option, { positions }] of this.axes.entries()) {
      if (positions) means[this.features.squareOf(option)] = -CURVATURE * Math.sqrt(this.sizes[2 * option]);
    }
    return means;
  }

  /** The lead that a difference in strength gives, and how fast that changes. */
  response(strength: number): [lead: number, slope: number] {
    if (!this.isByWins) return [strength, 1];
    const lead = Math.tanh(strength / 2);
    return [lead, (1 - lead * lead) / 2];
  }

  /** By wins, a lopsided duel varies less than a level one. */
  private spreadAt(slope: number): number {
    return this.isByWins ? Math.max(2 * slope, 0.1) : 1;
  }

  /** The variance with which one board measures such a difference. */
  noiseAt(strength: number): number {
    const [, slope] = this.response(strength);
    return (this.noise * this.spreadAt(slope)) / slope ** 2;
  }

  private varianceOf({ boards, shortfalls }: Observation, slope: number): number {
    const misfit = MISFIT * slope * Math.hypot(...shortfalls.map((shortfall) => dot(shortfall, this.weights)));
    return (this.noise * this.spreadAt(slope)) / boards + misfit ** 2;
  }

  /** One step of Gauss and Newton's method from where it stands, and one of MacKay's. */
  improve(observations: Observation[]): void {
    const [means, variances] = [this.priorMeans(), this.priorVariances()];
    const { length } = means;
    const precision = diagonal(variances.map((variance) => 1 / variance));
    const pull = means.map((mean, term) => (mean - this.weights[term]) / variances[term]);
    for (const observation of observations) {
      const { difference, lead } = observation;
      const [expected, slope] = this.response(dot(difference, this.weights));
      const variance = this.varianceOf(observation, slope);
      const weight = 1 / Math.max(variance, ((lead - expected) / OUTLIER) ** 2);
      for (let i = 0; i < length; i++) {
        const factor = weight * slope * slope * difference[i];
        const row = precision[i];
        pull[i] += weight * slope * (lead - expected) * difference[i];
        if (factor !== 0) for (let j = 0; j <= i; j++) row[j] += factor * difference[j];
      }
    }

    this.covariance = inverseOf(precision);
    this.weights = this.weights.map((weight, term) => weight + dot(this.covariance[term], pull));
    this.learnSizes(observations, variances);
  }

  private learnSizes(observations: Observation[], variances: number[]): void {
    const usual = this.usualSizes(this.axes.map((_, option) => this.sizes[2 * option]));
    const squares = usual.map((size) => TRUST * size);
    const known = usual.map(() => TRUST);
    for (const [term, { group, share }] of this.features.terms.entries()) {
      squares[group] += this.weights[term] ** 2 / share;
      known[group] += 1 - this.covariance[term][term] / variances[term];
    }
    this.sizes = squares.map((sum, group) => Math.max(sum / known[group], 1e-9));
    // Where duels differ in their noise, that of the telling ones counts.
    let [misses, information] = [0, 0];
    for (const observation of observations) {
      const [expected, slope] = this.response(dot(observation.difference, this.weights));
      const variance = this.varianceOf(observation, slope);
      information += slope ** 2 / variance;
      misses += ((slope * (observation.lead - expected)) / variance) ** 2;
    }
    const fitted = known.reduce((sum, count) => sum + count - TRUST, 0);
    const ratio =
      ((information > 0 ? misses / information : 0) * observations.length + 1) /
      (Math.max(observations.length - fitted, 0) + 1);
    this.noise = Math.max(this.noise * ratio, 1e-6);
  }
}
