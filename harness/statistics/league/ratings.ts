import jStat from "jstat";
import { seededRandom } from "../../../games/random.ts";
import { cholesky } from "../cholesky.ts";
import { type Estimate, FEWEST_BOARDS, overBoards } from "../interval.ts";
import { link, type Ratings, varianceOfLead } from "../ratings.ts";
import { FEWEST_PAIRS } from "../sequential.ts";
import { diagonal, dot, normal } from "../vectors.ts";

/** The chances of being the best are estimated from this many random draws of the ratings. */
const DRAWS = 4000;
/** A version that is more than this many standard errors behind the leader has no chance of being the best. */
const HOPELESS = 5;
/** This stands in for a variance of zero, which could not be divided by. */
const NO_VARIANCE = 1e-18;
/** A doubt about the second place weighs this much beside one about the first. Later places weigh ever less. */
const SECOND_PLACE_WEIGHT = 0.05;
/** A lead of this many standard errors is clear. That is stricter than usual, since it is checked after every slate. */
const CLEAR = 3.5;
/** Two versions are level once their lead is known to within this standard error, in Elo. */
const LEVEL_ERROR = 2.5;
/** Where nothing is in doubt, games still go to those whose lead is not many times this. */
const NEAR_ELO = 50;
/** A new version plays first in every slate until it has this many boards. */
export const PLACED_BOARDS = 30;

/** A league's ratings, by whatever counts in it. */
export interface LeagueRatings extends Ratings {
  /** This counts the boards that each version has played. */
  boards: number[];
  /** One unit of the ratings is as hard to detect as this many Elo, given the noise of a board. */
  eloPerUnit: number;
  /** Gives the function that says how much of these doubts some more boards between two versions would remove. */
  gains?(doubts: Float64Array[], boards: number): (a: number, b: number) => number;
}

export const leaderOf = ({ values }: LeagueRatings, among: number[]) =>
  among.reduce((best, version) => (values[version] > values[best] ? version : best));

const errorOfLead = ({ covariance }: LeagueRatings, a: number, b: number) =>
  Math.sqrt(Math.max(varianceOfLead(covariance, a, b), 0));

/**
 * Gives the rating of each `rated` version an interval. The ratings are measured from the mean of the versions in
 * `zero`, if there are any.
 */
export function estimatesOf(
  { values, covariance, boards }: LeagueRatings,
  rated: number[],
  zero: number[],
): Estimate[] {
  const weights = values.map((_, version) => (zero.includes(version) ? 1 / zero.length : 0));
  const withZero = covariance.map((row) => dot(row, weights));
  const level = dot(values, weights);
  const zeroVariance = dot(withZero, weights);
  return values.map((value, version) => {
    if (!rated.includes(version)) return { value: Number.NaN };
    const variance = covariance[version][version] - 2 * withZero[version] + zeroVariance;
    return overBoards(value - level, variance, boards[version]);
  });
}

/** Returns those of the versions that the leader is not clearly ahead of. */
export function rivalsOf(ratings: LeagueRatings, among: number[]): number[] {
  const { values, boards } = ratings;
  const leader = leaderOf(ratings, among);
  const isBehind = (version: number) =>
    Math.min(boards[leader], boards[version]) >= FEWEST_BOARDS &&
    values[leader] - values[version] > CLEAR * errorOfLead(ratings, leader, version);
  return among.filter((version) => version !== leader && !isBehind(version));
}

/** Whether more games would tell nothing of note about who leads. */
export function isSettled(ratings: LeagueRatings, among: number[]): boolean {
  const leader = leaderOf(ratings, among);
  const isLevel = (version: number) =>
    Math.min(ratings.boards[leader], ratings.boards[version]) >= FEWEST_PAIRS &&
    ratings.eloPerUnit * errorOfLead(ratings, leader, version) <= LEVEL_ERROR;
  return among.every((version) => ratings.boards[version] >= PLACED_BOARDS) && rivalsOf(ratings, among).every(isLevel);
}

/** Returns each version's chance of being the best of these, assuming that the ratings' errors are normal. */
export function chancesOfBest(ratings: LeagueRatings, among: number[]): Map<number, number> {
  const { values, covariance } = ratings;
  const leader = leaderOf(ratings, among);
  const rivals = among.filter(
    (version) =>
      version !== leader && values[leader] - values[version] <= HOPELESS * errorOfLead(ratings, leader, version),
  );
  const chances = new Map(among.map((version) => [version, 0]));
  const covarianceOfLeads = (a: number, b: number) =>
    covariance[a][b] - covariance[a][leader] - covariance[leader][b] + covariance[leader][leader];
  const root = cholesky(rivals.map((a) => rivals.map((b) => covarianceOfLeads(a, b) + (a === b ? NO_VARIANCE : 0))));
  const random = seededRandom(1);
  const draws = new Float64Array(rivals.length);
  for (let draw = 0; draw < DRAWS; draw++) {
    let best = leader;
    let lead = 0;
    for (const [i, rival] of rivals.entries()) {
      draws[i] = normal(random);
      const own = values[rival] - values[leader] + dot(root[i], draws);
      if (own > lead) {
        best = rival;
        lead = own;
      }
    }
    chances.set(best, (chances.get(best) ?? 0) + 1);
  }
  return new Map([...chances].map(([version, count]) => [version, count / DRAWS]));
}

/**
 * Weighs how much it would help to know the lead between each two versions. It helps most where their order is in
 * doubt, and above all where one of them is the leader.
 */
export function doubtsOf(ratings: LeagueRatings, among: number[]): Float64Array[] {
  const { values, covariance } = ratings;
  const order = among.toSorted((a, b) => values[b] - values[a]);
  const doubts = diagonal(values.map(() => 0));
  for (const [place, a] of order.entries()) {
    for (const b of order.slice(place + 1)) {
      const variance = Math.max(varianceOfLead(covariance, a, b), NO_VARIANCE);
      const lead = values[a] - values[b];
      // The nearness falls off slowly at first, so that a version which began badly gets another look.
      const nearness =
        jStat.normal.cdf(-lead / Math.sqrt(2 * variance), 0, 1) +
        1e-9 * Math.exp((-lead * ratings.eloPerUnit) / NEAR_ELO);
      // Two that are level would otherwise take every game for ever.
      const interest = Math.min(1, (variance * (ratings.eloPerUnit / LEVEL_ERROR) ** 2) ** 2);
      const weight = place === 0 ? 1 : SECOND_PLACE_WEIGHT / place ** 2;
      link(doubts, { a, b }, ((nearness * interest) / variance) * weight);
    }
  }
  return doubts;
}
