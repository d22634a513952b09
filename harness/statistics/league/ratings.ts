import jStat from "jstat";
import { seededRandom } from "../../../games/random.ts";
import { cholesky } from "../cholesky.ts";
import { FEWEST_BOARDS } from "../interval.ts";
import type { Ratings } from "../ratings.ts";
import { link, varianceOfLead } from "../ratings.ts";
import { FEWEST_PAIRS } from "../sequential.ts";
import { diagonal, dot, normal } from "../vectors.ts";

const DRAWS = 4000;
/** In standard errors. The ratings are looked at after every slate of matches, so it is stricter than usual. */
const CLEAR = 3.5;
/** Two versions are level once their lead is known to within this standard error, in Elo. */
const LEVEL_ERROR = 2.5;
/** Where nothing is in doubt, games still go to those whose lead is not many times this. */
const NEAR_ELO = 50;
/** A version has this many boards before the others get their turn. */
export const PLACED_BOARDS = 30;

/** A league's ratings, by whatever counts in it. */
export interface LeagueRatings extends Ratings {
  /** By version. */
  boards: number[];
  /** How many Elo one unit of the ratings is like, by the noise of a board. */
  eloPerUnit: number;
  /** Gives the function that says how much of these doubts some more boards between two versions would remove. */
  gains?(doubts: Float64Array[], boards: number): (a: number, b: number) => number;
}

export const leaderOf = ({ values }: LeagueRatings, among: number[]) =>
  among.reduce((best, version) => (values[version] > values[best] ? version : best));

const errorOfLead = ({ covariance }: LeagueRatings, a: number, b: number) =>
  Math.sqrt(Math.max(varianceOfLead(covariance, a, b), 0));

/** Those among them that the leader is not clearly ahead of. */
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

/** Each one's chance of being the best of them, if the ratings' errors are normal. */
export function chancesOfBest(ratings: LeagueRatings, among: number[]): Map<number, number> {
  const { values, covariance } = ratings;
  const leader = leaderOf(ratings, among);
  const rivals = among.filter(
    (version) => version !== leader && values[leader] - values[version] <= 5 * errorOfLead(ratings, leader, version),
  );
  const chances = new Map(among.map((version) => [version, 0]));
  const root = cholesky(
    rivals.map((a) =>
      rivals.map(
        (b) =>
          covariance[a][b] -
          covariance[a][leader] -
          covariance[leader][b] +
          covariance[leader][leader] +
          (a === b ? 1e-18 : 0),
      ),
    ),
  );
  const random = seededRandom(1);
  const draws = new Float64Array(rivals.length);
  for (let draw = 0; draw < DRAWS; draw++) {
    let [best, lead] = [leader, 0];
    for (const [i, rival] of rivals.entries()) {
      draws[i] = normal(random);
      const own = values[rival] - values[leader] + dot(root[i], draws);
      if (own > lead) [best, lead] = [rival, own];
    }
    chances.set(best, (chances.get(best) ?? 0) + 1);
  }
  return new Map([...chances].map(([version, count]) => [version, count / DRAWS]));
}

/** How much it would help to know the lead between each two: most where the order is in doubt, and above all with the leader. */
export function doubtsOf(ratings: LeagueRatings, among: number[]): Float64Array[] {
  const { values, covariance } = ratings;
  const order = among.toSorted((a, b) => values[b] - values[a]);
  const doubts = diagonal(values.map(() => 0));
  for (const [place, a] of order.entries()) {
    for (const b of order.slice(place + 1)) {
      const variance = Math.max(varianceOfLead(covariance, a, b), 1e-18);
      // It falls off slowly at first, so that a version which began badly gets another look.
      const lead = values[a] - values[b];
      const nearness =
        jStat.normal.cdf(-lead / Math.sqrt(2 * variance), 0, 1) +
        1e-9 * Math.exp((-lead * ratings.eloPerUnit) / NEAR_ELO);
      // Two that are level would otherwise take every game for ever.
      const interest = Math.min(1, (variance * (ratings.eloPerUnit / LEVEL_ERROR) ** 2) ** 2);
      link(doubts, { a, b }, ((nearness * interest) / variance) * (place === 0 ? 1 : 0.05 / place ** 2));
    }
  }
  return doubts;
}
