import { cholesky, inverseOf } from "../cholesky.ts";
import { dot } from "../vectors.ts";
import type { Group } from "./features.ts";

/** The sizes that a group beyond the parabolas may have, as multiples of a parabola's. The first is as good as none. */
const LEVELS = [1e-4, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100];
/** Before any game, such a group is absent with this chance. */
const ABSENT = 0.65;
/** That guess counts for as much as this many other groups of its kind. */
const TRUST = 0.5;
/** A small term of these kinds would only follow the noise, so each is either absent or at least this large. */
const SUBSTANTIAL = 0.3;
const ALL_OR_NOTHING: Group["kind"][] = ["skew", "waves", "bump"];
/** Waves are this much less likely than the other shapes. */
const ODDS_OF_WAVES = 0.2;
/** The quantiles of a group's size that are taken for the best guess, and for what must be reckoned with. */
const LIKELY = 0.5;
const POSSIBLE = 0.8;

/** Around a narrow peak the parabolas are flat, so the shared groups are measured against no less than this. */
const LEAST_UNIT = 0.05;

export interface Fit {
  weights: number[];
  covariance: Float64Array[];
}

/** The logarithm of the games' likelihood if a group had each of these sizes. In the fit it had `size`. */
function evidenceFor({ first, shares }: Group, size: number, fit: Fit, sizes: number[]): number[] {
  const terms = shares.map((_, i) => first + i);
  const precision = inverseOf(terms.map((a) => terms.map((b) => fit.covariance[a][b])));
  const weights = terms.map((term) => fit.weights[term]);
  const pull = precision.map((row) => dot(row, weights));
  return sizes.map((other) => {
    const changed = precision.map((row, i) =>
      row.with(i, Math.max(row[i] - 1 / (size * shares[i]), 0) + 1 / (other * shares[i])),
    );
    const root = cholesky(changed);
    const solved: number[] = [];
    let evidence = 0;
    for (const [i, row] of root.entries()) {
      solved.push((pull[i] - dot(solved, row)) / row[i]);
      evidence += solved[i] ** 2 / 2 - Math.log(row[i]) - Math.log(other * shares[i]) / 2;
    }
    return evidence;
  });
}

function chancesOf(prior: number[], evidence: number[]): number[] {
  const most = Math.max(...evidence);
  const weights = prior.map((chance, level) => chance * Math.exp(evidence[level] - most));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function levelAt(quantile: number, chances: number[]): number {
  let sum = 0;
  for (const [level, chance] of chances.entries()) {
    sum += chance;
    if (sum >= quantile) return LEVELS[level];
  }
  return LEVELS[LEVELS.length - 1];
}

/** How large each group of terms is. Whatever goes beyond a parabola counts only as far as the games show it. */
export class TermSizes {
  /** The variance of each group's weights. */
  likely: number[];
  possible: number[];
  private readonly groups: Group[];
  /** This has the chance of each level, for each group. */
  private chances: number[][];
  private readonly usual = LEVELS.map((_, level) => (level === 0 ? ABSENT : (1 - ABSENT) / (LEVELS.length - 1)));

  constructor(groups: Group[]) {
    this.groups = groups;
    this.likely = groups.map(({ kind }) => (kind === "own" ? 0.5 : 0.05));
    this.possible = this.likely;
    this.chances = groups.map(() => this.usual);
  }

  variances(sizes: number[]): number[] {
    return this.groups.flatMap(({ shares }, group) => shares.map((share) => share * sizes[group]));
  }

  /** The size of an option's own terms. Without an option it is the mean of all. */
  ownSize(option?: number): number {
    const sizes = this.likely.filter((_, i) => this.groups[i].kind === "own");
    return option === undefined ? sizes.reduce((sum, size) => sum + size) / sizes.length : sizes[option];
  }

  /** The size of an option's terms beyond its parabola. */
  roughSize(option: number): number {
    const isRough = (group: Group) => group.option === option && group.kind !== "own";
    return this.likely.reduce((sum, size, i) => sum + (isRough(this.groups[i]) ? size : 0), 0);
  }

  largest(kind: Group["kind"]): number {
    return Math.max(0, ...this.likely.filter((_, i) => this.groups[i].kind === kind));
  }

  /** Updates a size by MacKay's rule. Half the mean size of all options counts as one more term. */
  private learnOwnSize(group: number, { weights, covariance }: Fit): number {
    const { first, shares } = this.groups[group];
    let squares = this.ownSize() / 2;
    let known = 1;
    for (const [i, share] of shares.entries()) {
      squares += weights[first + i] ** 2 / share;
      known += 1 - covariance[first + i][first + i] / (share * this.likely[group]);
    }
    return Math.max(squares / known, 1e-9);
  }

  /** What the other options' groups of its kind suggest for a group. The chances need not add up to 1. */
  private priorOf(group: number, oddsOfBump: number): number[] {
    const { kind } = this.groups[group];
    const others = this.chances.filter((_, i) => i !== group && this.groups[i].kind === kind);
    const odds = { bump: oddsOfBump, waves: ODDS_OF_WAVES, own: 1, skew: 1, products: 1, bends: 1 }[kind];
    return this.usual.map((chance, level) => {
      const suggested = others.reduce((sum, other) => sum + other[level], TRUST * chance) / (TRUST + others.length);
      if (level === 0) return suggested;
      return ALL_OR_NOTHING.includes(kind) && LEVELS[level] < SUBSTANTIAL ? 0 : odds * suggested;
    });
  }

  /** `fit` must have been made with the likely sizes. */
  learn(fit: Fit, oddsOfBump: number): void {
    const learned = this.groups.map((group, i) => {
      if (group.kind === "own") {
        const size = this.learnOwnSize(i, fit);
        return { likely: size, possible: size, chances: this.usual };
      }
      const unit = group.option === undefined ? Math.max(this.ownSize(), LEAST_UNIT) : this.ownSize(group.option);
      const sizes = LEVELS.map((level) => level * unit);
      const chances = chancesOf(this.priorOf(i, oddsOfBump), evidenceFor(group, this.likely[i], fit, sizes));
      // Groups that can explain the same games would all switch on and off together, so each goes only half the way.
      const likely = Math.sqrt(this.likely[i] * unit * levelAt(LIKELY, chances));
      return { likely, possible: Math.max(likely, unit * levelAt(POSSIBLE, chances)), chances };
    });
    this.likely = learned.map(({ likely }) => likely);
    this.possible = learned.map(({ possible }) => possible);
    this.chances = learned.map(({ chances }) => chances);
  }
}
