// Rates a league's versions. Each match has boards of its own, so matches are independent samples, however they were chosen.

import type { LeagueTallies } from "../../core/league-tallies.ts";
import { everyPairing, upTo } from "../../core/lineup.ts";
import type { GameFacts } from "../../core/open-game.ts";
import type { Ranking } from "../../core/ranking.ts";
import { CLUSTER } from "../../core/tally.ts";
import { inverseOf } from "../../statistics/cholesky.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import { ELO_PER_LOGIT, type Expectation, fitRatings, link, sandwich, unlinked } from "../../statistics/ratings.ts";
import { diagonal, dot } from "../../statistics/vectors.ts";
import { pairingScores } from "../fit.ts";

/** Stands in for a variance of zero, which could not be divided by. */
const NO_VARIANCE = 1e-18;

const zeros = (size: number) => diagonal(new Array<number>(size).fill(0));

function boardsByVersion({ total, matches }: LeagueTallies): number[] {
  const boards = new Array<number>(total.shape.entrants).fill(0);
  for (const match of matches) for (const version of match.versions) boards[version] += match.boards;
  return boards;
}

/** How the points on a board vary around what the ratings expect of its match. */
function pointsCovariance({ total, matches }: LeagueTallies, expected: Expectation): Float64Array[] {
  const covariance = zeros(total.shape.entrants);
  for (const { versions, boards, halfPoints, results, products } of matches) {
    const { length } = versions;
    // At a table the products are of wins minus losses.
    const base = (i: number) => (total.shape.isAtTables ? results[i] : 0);
    const sums = versions.map((_, i) => halfPoints[i] - base(i));
    const means = versions.map((a, i) => {
      const share = versions.reduce((sum, b) => (a === b ? sum : sum + expected(a, b) / (length - 1)), 0);
      return (2 * share * results[i] - base(i)) / boards;
    });
    for (const [i, a] of versions.entries()) {
      for (const [j, b] of versions.entries()) {
        covariance[a][b] +=
          (products[i * length + j] - sums[i] * means[j] - means[i] * sums[j] + boards * means[i] * means[j]) / 4;
      }
    }
  }
  return covariance;
}

export function rateByWins(tallies: LeagueTallies): LeagueRatings {
  const { entrants } = tallies.total.shape;
  const pairings = pairingScores(tallies.total);
  // A virtual game for each of thousands of small pairings would pull all ratings together.
  const virtualGames = Math.min(1, (entrants - 1) / pairings.length);
  const ratings = fitRatings(pairings, entrants, (expected) => pointsCovariance(tallies, expected), virtualGames);
  return { ...ratings, boards: boardsByVersion(tallies), eloPerUnit: 1 };
}

/** Ratings whose differences are the margins to expect, by least squares. A plain mean would depend on whom a version has met. */
function rateByMargin(tallies: LeagueTallies, players: number): LeagueRatings {
  const { total } = tallies;
  const { entrants } = total.shape;
  const pairings = everyPairing(entrants)
    .map(([a, b]) => ({ a, b, sums: total.fairMargins(a, b) }))
    .filter(({ sums }) => sums[CLUSTER.n] > 0);
  const curvature = unlinked(entrants);
  const pull = new Float64Array(entrants);
  for (const pairing of pairings) {
    link(curvature, pairing, pairing.sums[CLUSTER.n]);
    pull[pairing.a] += pairing.sums[CLUSTER.x];
    pull[pairing.b] -= pairing.sums[CLUSTER.x];
  }
  const response = inverseOf(curvature);
  const values = response.map((row) => dot(row, pull));

  const noise = zeros(entrants);
  let squares = 0;
  let games = 0;
  for (const pairing of pairings) {
    const [, n, xx, xn, nn] = pairing.sums;
    const lead = values[pairing.a] - values[pairing.b];
    // The margins at one table share their terms, which makes them vary together.
    const misses = Math.max(0, xx - 2 * lead * xn + lead * lead * nn) * Math.max(1, players / 2);
    link(noise, pairing, misses);
    squares += misses;
    games += n;
  }
  const variance = squares / games || NO_VARIANCE;
  return {
    values,
    covariance: sandwich(response, noise),
    idealCovariance: response.map((row) => row.map((cell) => cell * variance)),
    boards: boardsByVersion(tallies),
    eloPerUnit: (2 * ELO_PER_LOGIT) / Math.sqrt(variance),
  };
}

/** Each version's own mean total, with every match that it has had counting alike. */
function rateByScore(tallies: LeagueTallies): LeagueRatings {
  const own = upTo(tallies.total.shape.entrants).map((): { mean: number; spread: number; boards: number }[] => []);
  for (const { versions, boards, scores, squares, finished } of tallies.matches) {
    for (const [i, version] of versions.entries()) {
      if (finished[i] === 0) continue;
      const deviations = Math.max(0, squares[i] - scores[i] ** 2 / boards);
      const spread = (deviations * (boards / finished[i]) ** 2) / Math.max(1, boards - 1);
      own[version].push({ mean: scores[i] / finished[i], spread, boards });
    }
  }
  const values = own.map((means) => means.reduce((sum, { mean }) => sum + mean / means.length, 0));
  // The variance is doubled, since two versions' totals in their own match may move against each other.
  const covariance = diagonal(
    own.map((means) => means.reduce((sum, { spread, boards }) => sum + (2 * spread) / boards / means.length ** 2, 0)),
  );
  const spread = own.flat().reduce((sum, each, _, all) => sum + each.spread / all.length, 0) || NO_VARIANCE;
  return {
    values,
    covariance,
    idealCovariance: covariance,
    boards: boardsByVersion(tallies),
    eloPerUnit: ELO_PER_LOGIT / Math.sqrt(spread),
  };
}

/** How a league turns its matches into ratings. */
export interface RatingModel {
  /** A version's own total depends on the whole field. Wins and margins can be put on one scale from any matches. */
  kind: "wins" | "margin" | "own-total";
  rate(tallies: LeagueTallies): LeagueRatings;
}

export function ratingModel({ players, seating }: GameFacts, ranking: Ranking): RatingModel {
  if (!ranking.isMean) return { kind: "wins", rate: rateByWins };
  if (ranking.by === "score" && seating.kind !== "solo") return { kind: "own-total", rate: rateByScore };
  // Two regrets in a match differ by just the margin, and so do the totals of two who play alone.
  return { kind: "margin", rate: (tallies) => rateByMargin(tallies, players) };
}
