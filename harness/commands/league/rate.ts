// Each match has boards of its own, so matches are independent samples, however they were chosen.
import type { RankBy } from "../../../games/game.ts";
import { everyPairing } from "../../core/lineups.ts";
import { CLUSTER } from "../../core/tally.ts";
import { inverseOf } from "../../statistics/cholesky.ts";
import type { Standing } from "../../statistics/league/standing.ts";
import type { Expectation } from "../../statistics/ratings.ts";
import { ELO_PER_LOGIT, fitRatings, link, sandwich, unlinked } from "../../statistics/ratings.ts";
import { diagonal, dot } from "../../statistics/vectors.ts";
import { pairingScores } from "../run/fit.ts";
import type { Results } from "./matches.ts";

function boardsByVersion({ total, matches }: Results): number[] {
  const boards = new Array<number>(total.shape.entrants).fill(0);
  for (const match of matches) for (const version of match.versions) boards[version] += match.boards;
  return boards;
}

/** How the points on a board vary around what the ratings expect of its match. */
function pointsCovariance({ total, matches }: Results, expected: Expectation): Float64Array[] {
  const covariance = diagonal(new Array<number>(total.shape.entrants).fill(0));
  for (const { versions, boards, halfPoints, results, products } of matches) {
    const { length } = versions;
    const base = (i: number) => (total.shape.hasTables ? results[i] : 0);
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

export function rateByWins(results: Results): Standing {
  const { entrants } = results.total.shape;
  const pairings = pairingScores(results.total);
  // A virtual game for each of thousands of small pairings would pull all ratings together.
  const virtualGames = Math.min(1, (entrants - 1) / pairings.length);
  const ratings = fitRatings(pairings, entrants, (expected) => pointsCovariance(results, expected), virtualGames);
  return { ...ratings, boards: boardsByVersion(results), eloPerUnit: 1 };
}

/** Ratings whose differences are the margins to expect, by least squares. A plain mean would depend on whom a version has met. */
function rateByMargin(results: Results, players: number): Standing {
  const { total } = results;
  const { entrants, hasLuck = false } = total.shape;
  const pairings = everyPairing(entrants)
    .map(([a, b]) => ({ a, b, sums: total.pairingMargins(a, b, hasLuck) }))
    .filter(({ sums }) => sums[CLUSTER.n] > 0);
  const [curvature, noise, pull] = [
    unlinked(entrants),
    diagonal(new Array<number>(entrants).fill(0)),
    new Float64Array(entrants),
  ];
  for (const pairing of pairings) {
    link(curvature, pairing, pairing.sums[CLUSTER.n]);
    pull[pairing.a] += pairing.sums[CLUSTER.x];
    pull[pairing.b] -= pairing.sums[CLUSTER.x];
  }
  const response = inverseOf(curvature);
  const values = response.map((row) => dot(row, pull));
  let [squares, games] = [0, 0];
  for (const pairing of pairings) {
    const [, n, xx, xn, nn] = pairing.sums;
    const lead = values[pairing.a] - values[pairing.b];
    // The margins at one table share their terms, which makes them vary together.
    const misses = Math.max(0, xx - 2 * lead * xn + lead * lead * nn) * Math.max(1, players / 2);
    link(noise, pairing, misses);
    squares += misses;
    games += n;
  }
  const variance = squares / games || 1e-18;
  const idealCovariance = response.map((row) => row.map((cell) => cell * variance));
  return {
    values,
    covariance: sandwich(response, noise),
    idealCovariance,
    boards: boardsByVersion(results),
    eloPerUnit: (2 * ELO_PER_LOGIT) / Math.sqrt(variance),
  };
}

/** Each version's own mean total, with every match that it has had counting alike. */
function rateByScore(results: Results): Standing {
  const own = Array.from(
    { length: results.total.shape.entrants },
    (): { mean: number; spread: number; boards: number }[] => [],
  );
  for (const { versions, boards, scores, squares, finished } of results.matches) {
    for (const [i, version] of versions.entries()) {
      const spread =
        (Math.max(0, squares[i] - scores[i] ** 2 / boards) * (boards / finished[i]) ** 2) / Math.max(1, boards - 1);
      if (finished[i] > 0) own[version].push({ mean: scores[i] / finished[i], spread, boards });
    }
  }
  const values = own.map((means) => means.reduce((sum, { mean }) => sum + mean / means.length, 0));
  // Twice over, since two versions' totals in their own match may move against each other.
  const covariance = diagonal(
    own.map((means) => means.reduce((sum, { spread, boards }) => sum + (2 * spread) / boards / means.length ** 2, 0)),
  );
  const spread = own.flat().reduce((sum, each, _, all) => sum + each.spread / all.length, 0) || 1e-18;
  return {
    values,
    covariance,
    idealCovariance: covariance,
    boards: boardsByVersion(results),
    eloPerUnit: ELO_PER_LOGIT / Math.sqrt(spread),
  };
}

/** Whether a version's own total counts, which depends on the whole field. Alone, that is just its margin over others. */
export const isByOwnScore = (rankBy: RankBy, players: number) => rankBy === "score" && players > 1;

/** In a match, two regrets differ by just the margin. */
export function rate(results: Results, rankBy: RankBy, players: number): Standing {
  if (rankBy === "wins") return rateByWins(results);
  return isByOwnScore(rankBy, players) ? rateByScore(results) : rateByMargin(results, players);
}
