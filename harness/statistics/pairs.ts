import jStat from "jstat";
import { InputError } from "../../games/input-error.ts";
import { sum } from "./vectors.ts";

/** How many pairs scored 0, ½, 1, 1½ and 2 points. */
export type PairCounts = ArrayLike<number>;

const SCORES = [0, 0.25, 0.5, 0.75, 1];
const Z95 = jStat.normal.inv(0.975, 0, 1);
/** This count stands in for an outcome not seen yet, so that every hypothesis stays possible. */
const UNSEEN = 0.001;

const scoreOf = (elo: number) => 1 / (1 + 10 ** (-elo / 400));
const eloOf = (score: number) => 400 * Math.log10(score / (1 - score));

function checked(counts: PairCounts): number[] {
  const list = Array.from(counts);
  if (list.length !== 5 || !list.every((count) => Number.isFinite(count) && count >= 0)) {
    throw new InputError("counts must be five numbers, none negative: the pairs that scored 0, ½, 1, 1½ and 2 points");
  }
  return list;
}

/** The mean score of a pair from 0 to 1 with its standard error, and the lead in logistic Elo with its 95% interval. */
export function pairEstimate(counts: PairCounts) {
  const list = checked(counts);
  const pairs = sum(list);
  if (pairs === 0) return { mean: 0.5, error: 0, elo: 0, low: 0, high: 0 };
  // A clean sweep is rated as if one more game had been drawn; its interval then needs that game's spread too.
  const isSweep = list[0] === pairs || list[4] === pairs;
  if (isSweep) list[2] += 0.5;
  const size = sum(list);
  const mean = sum(list.map((count, i) => count * SCORES[i])) / size;
  const error = Math.sqrt(sum(list.map((count, i) => count * (SCORES[i] - mean) ** 2))) / size;
  const edge = Math.min(mean, 1 - mean, 0.25 / size) / 4;
  const within = (score: number) => Math.min(Math.max(score, edge), 1 - edge);
  return {
    mean,
    error,
    elo: eloOf(mean),
    low: eloOf(within(mean - Z95 * error)),
    high: eloOf(within(mean + Z95 * error)),
  };
}

/** The probability that the true lead is more than this many Elo. */
export function chanceOfLead({ mean, error }: ReturnType<typeof pairEstimate>, elo: number): number {
  const bound = scoreOf(elo);
  return error > 0 ? jStat.normal.cdf(mean, bound, error) : (1 + Math.sign(mean - bound)) / 2;
}

/** The lead in logistic Elo, half the width of its 95% interval, and the likelihood of superiority. All are finite. */
export function pairElo(counts: PairCounts): { elo: number; margin: number; los: number } {
  const estimate = pairEstimate(counts);
  return { elo: estimate.elo, margin: (estimate.high - estimate.low) / 2, los: chanceOfLead(estimate, 0) };
}

/**
 * The most likely distribution with a given mean divides each observed share by 1 + θ × (score - mean). Finds θ by
 * Newton's method, kept within a bracket, and returns the log-likelihood relative to the observed shares.
 */
function constrainedLikelihood(counts: number[], mean: number): number {
  let low = -1 / (1 - mean);
  let high = 1 / mean;
  let theta = 0;
  for (let iteration = 0; iteration < 200; iteration++) {
    let slope = 0;
    let curvature = 0;
    for (let i = 0; i < 5; i++) {
      const term = (SCORES[i] - mean) / (1 + theta * (SCORES[i] - mean));
      slope += counts[i] * term;
      curvature += counts[i] * term * term;
    }
    if (slope * slope < 1e-18 * curvature) break;
    if (slope > 0) low = theta;
    else high = theta;
    const next = theta + slope / curvature;
    theta = next > low && next < high ? next : (low + high) / 2;
  }
  return -sum(counts.map((count, i) => count * Math.log1p(theta * (SCORES[i] - mean))));
}

/** The generalised log-likelihood ratio of a lead of `elo1` against a lead of `elo0`. */
export function pairLlr(counts: PairCounts, { elo0, elo1 }: { elo0: number; elo1: number }): number {
  if (![elo0, elo1].every((elo) => Math.abs(elo) <= 4000))
    throw new InputError("elo0 and elo1 must be numbers within ±4000");
  const list = checked(counts).map((count) => count || UNSEEN);
  return constrainedLikelihood(list, scoreOf(elo1)) - constrainedLikelihood(list, scoreOf(elo0));
}
