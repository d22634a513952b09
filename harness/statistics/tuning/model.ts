import { inverseOf } from "../cholesky.ts";
import { diagonal, dot } from "../vectors.ts";
import type { Axis, Point } from "./duel.ts";
import type { Features } from "./features.ts";
import { type Fit, TermSizes } from "./term-sizes.ts";

/** A duel that is off by more standard deviations than about this counts for less. */
const OUTLIER = 3;
/**
 * The model may be wrong about a candidate by such a share of how far that is from the best. Then it fits best near the
 * top.
 */
const MISFITS = [0.15, 0.25, 0.4];
/** An option that is rough by itself leaves the model at least this wrong. */
const ROUGH_MISFIT = 0.5;
/**
 * How far a parabola is expected to open downwards, in standard deviations: people choose ranges with the best inside.
 */
const CURVATURE = 0.3;
/** An option is fully rough when its other terms have this share of the size of its parabola. */
const ROUGH = 0.1;
/** Options act together when their products have this share of it. */
const COUPLED = 0.01;
/** There is a peak when a bump has this share of it. */
const PEAKED = 0.3;
/** The sizes are learned this often from each look at the duels. */
const PASSES = 2;

export interface Observation {
  points: [Point, Point];
  boards: number;
  /** The lead has been scaled to a size of about 1. */
  lead: number;
}

/** A duel beside what the model expects of it. */
interface Residual {
  difference: Float64Array;
  strength: number;
  miss: number;
  slope: number;
  boards: number;
  /** How far its candidates are thought to be from the best. */
  shortfall: number;
}

/** Bayesian regression of duels on the features. How large the terms are, and how noisy a board, is learned too. */
export class Model {
  /** These are the most likely weights of the terms. */
  weights: number[];
  /** The covariance of the weights, allowing for terms that the games have not ruled out. */
  covariance: Float64Array[];
  /** The variance of one board's lead. */
  private noise = 0.5;
  private misfit = 0.2;
  /** The best point so far, near which the model should fit best. */
  private best: Point;
  private readonly features: Features;
  private readonly axes: Axis[];
  /** If wins count, strength is in logits, and a lead levels off at 1. */
  private readonly isByWins: boolean;
  private readonly sizes: TermSizes;

  constructor(features: Features, axes: Axis[], isByWins: boolean) {
    this.features = features;
    this.axes = axes;
    this.best = features.centre;
    this.isByWins = isByWins;
    this.sizes = new TermSizes(features.groups);
    this.weights = this.priorMeans();
    this.covariance = diagonal(this.sizes.variances(this.sizes.possible));
  }

  private priorMeans(): number[] {
    const means = new Array<number>(this.features.count).fill(0);
    for (const [option, { positions }] of this.axes.entries()) {
      if (positions) means[this.features.squareOf(option)] = -CURVATURE * Math.sqrt(this.sizes.ownSize(option));
    }
    return means;
  }

  /** Returns from 0, for an option that the games show to be a parabola, to 1 for one that is fully rough. */
  roughnessOf(option: number): number {
    return Math.min(1, this.sizes.roughSize(option) / (ROUGH * this.sizes.ownSize(option)));
  }

  /** Whether the games show a peak that is narrower than the parabolas. */
  get hasPeak(): boolean {
    return this.sizes.largest("bump") > PEAKED * this.sizes.ownSize();
  }

  get isCoupled(): boolean {
    return Math.max(this.sizes.largest("products"), this.sizes.largest("bends")) > COUPLED * this.sizes.ownSize();
  }

  strengthAt(point: Point): number {
    return dot(this.features.at(point), this.weights);
  }

  /** The lead that a difference in strength gives, and how fast that changes. */
  private response(strength: number): [lead: number, slope: number] {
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

  private residualsOf(observations: Observation[]): Residual[] {
    const top = this.strengthAt(this.best);
    const other = new Float64Array(this.features.count);
    return observations.map(({ points, boards, lead }) => {
      const difference = this.features.at(points[0]);
      this.features.at(points[1], other);
      const [first, second] = [dot(difference, this.weights), dot(other, this.weights)];
      for (let term = 0; term < other.length; term++) difference[term] -= other[term];
      const [expected, slope] = this.response(first - second);
      const shortfall = Math.hypot(top - first, top - second);
      return { difference, strength: first - second, miss: lead - expected, slope, boards, shortfall };
    });
  }

  /** By how many standard errors a point has done better in its own duels than the model expects. */
  surpriseAt(point: Point, observations: Observation[]): number {
    const sideOf = ({ points }: Observation) =>
      points.findIndex((other) => other.every((place, i) => place === point[i]));
    const own = observations.filter((observation) => sideOf(observation) >= 0);
    let misses = 0;
    let variance = 0;
    for (const [i, residual] of this.residualsOf(own).entries()) {
      misses += sideOf(own[i]) === 0 ? residual.miss : -residual.miss;
      variance += this.varianceOf(residual);
    }
    return variance > 0 ? misses / Math.sqrt(variance) : 0;
  }

  private varianceOf({ boards, shortfall, slope }: Residual, misfit = this.misfit): number {
    return (this.noise * this.spreadAt(slope)) / boards + (misfit * slope * shortfall) ** 2;
  }

  /**
   * The normal equations of the duels, made linear around the present weights. Only the lower triangle is filled in.
   */
  private equationsOf(residuals: Residual[]): { information: Float64Array[]; pull: Float64Array } {
    const { count } = this.features;
    const information = diagonal(new Array<number>(count).fill(0));
    const pull = new Float64Array(count);
    for (const residual of residuals) {
      const { difference, strength, miss, slope } = residual;
      const weight = 1 / Math.max(this.varianceOf(residual), (miss / OUTLIER) ** 2);
      for (let i = 0; i < count; i++) {
        const factor = weight * slope * slope * difference[i];
        const row = information[i];
        pull[i] += weight * slope * (miss + slope * strength) * difference[i];
        if (factor !== 0) for (let j = 0; j <= i; j++) row[j] += factor * difference[j];
      }
    }
    return { information, pull };
  }

  private fit({ information, pull }: ReturnType<Model["equationsOf"]>, sizes: number[]): Fit {
    const variances = this.sizes.variances(sizes);
    const covariance = inverseOf(information.map((row, i) => row.with(i, row[i] + 1 / variances[i])));
    const withPrior = this.priorMeans().map((mean, i) => pull[i] + mean / variances[i]);
    return { covariance, weights: covariance.map((row) => dot(row, withPrior)) };
  }

  /** Takes one Gauss-Newton step from the present weights, and learns the sizes and the noise anew. */
  improve(observations: Observation[], best: Point): void {
    this.best = best;
    const before = this.residualsOf(observations);
    const equations = this.equationsOf(before);
    let fit = this.fit(equations, this.sizes.likely);
    for (let pass = 0; pass < PASSES; pass++) {
      this.sizes.learn(fit, this.features.oddsOfBump);
      fit = this.fit(equations, this.sizes.likely);
    }
    this.weights = fit.weights;
    this.covariance = this.fit(equations, this.sizes.possible).covariance;
    const variances = this.sizes.variances(this.sizes.likely);
    const fitted = variances.reduce((sum, variance, i) => sum + 1 - fit.covariance[i][i] / variance, 0);
    this.learnNoise(this.residualsOf(observations), fitted);
  }

  /** A ridge or a peak makes its options seem rough too, but the model has terms that fit those. */
  private leastMisfit(): number {
    if (this.isCoupled || this.hasPeak) return 0;
    const roughness = this.axes.map(({ positions }, option) => (positions ? this.roughnessOf(option) : 0));
    return ROUGH_MISFIT * Math.max(...roughness);
  }

  /** `fitted` is the number of terms that the duels have decided. */
  private learnNoise(residuals: Residual[], fitted: number): void {
    const surprises = MISFITS.map((misfit) =>
      residuals.reduce((sum, residual) => {
        const variance = this.varianceOf(residual, misfit);
        return sum + Math.log(variance) + Math.min(residual.miss ** 2 / variance, 2 * OUTLIER ** 2);
      }, 0),
    );
    this.misfit = Math.max(MISFITS[surprises.indexOf(Math.min(...surprises))], this.leastMisfit());
    // Duels differ in their noise, so each is weighted by how much it tells.
    let misses = 0;
    let information = 0;
    for (const residual of residuals) {
      const variance = this.varianceOf(residual);
      information += residual.slope ** 2 / variance;
      misses += ((residual.slope * residual.miss) / variance) ** 2;
    }
    const meanMiss = information > 0 ? misses / information : 0;
    // One imaginary duel with the expected miss keeps the ratio near 1 while there are few real ones.
    const ratio = (meanMiss * residuals.length + 1) / (Math.max(residuals.length - fitted, 0) + 1);
    this.noise = Math.max(this.noise * ratio, 1e-6);
  }
}
