// Fits a tournament's Elo ratings, with intervals that allow for the games of one board being alike.

import { everyPairing, gamesOn, type Lineup, upTo } from "../core/lineup.ts";
import { ARRANGEMENTS } from "../core/table-lineups.ts";
import { ENTRANT, pairingIndex, type Tally } from "../core/tally.ts";
import { lineupOf, type Tournament } from "../core/tournament.ts";
import { type Expectation, fitJointly, type PairingScore, type Ratings } from "../statistics/ratings.ts";

/** Where every board has the same games, an entrant's points vary around their mean. */
function plainCovariance(stages: Tally[], entrants: number): number[][] {
  const covariance = upTo(entrants).map(() => new Array<number>(entrants).fill(0));
  for (const stage of stages.filter((tally) => tally.boards > 1)) {
    const { boards } = stage;
    const halfPoints = upTo(entrants).map((entrant) => stage.of("entrants", entrant)[ENTRANT.halfPoints]);
    for (const [a, row] of covariance.entries()) {
      for (const [b, product] of stage.of("products", a).entries()) {
        row[b] += ((product - (halfPoints[a] * halfPoints[b]) / boards) / 4) * (boards / (boards - 1));
      }
    }
  }
  return covariance;
}

/** Where the tables change, the points vary around what the ratings expect of each board's own tables. */
function covarianceAtTables(tally: Tally, lineup: Lineup, expected: Expectation): number[][] {
  const { boards, shape } = tally;
  const everyone = upTo(shape.entrants);
  const arrangements = upTo(Math.min(boards, ARRANGEMENTS)).map((index) => ({
    timesPlayed: Math.ceil((boards - index) / ARRANGEMENTS),
    pairs: gamesOn(lineup, index + 1).flatMap((seats) =>
      seats.flatMap((a) => seats.filter((b) => a < b).map((b) => [a, b])),
    ),
  }));
  const planned = new Float64Array(shape.entrants ** 2);
  for (const { timesPlayed, pairs } of arrangements)
    for (const [a, b] of pairs) planned[pairingIndex(a, b)] += timesPlayed;

  const covariance = everyone.map((a) => Array.from(tally.of("products", a)));
  for (const [index, { timesPlayed, pairs }] of arrangements.entries()) {
    const means = everyone.map(() => 0);
    for (const [a, b] of pairs) {
      // Another's forfeit leaves some encounters without a result.
      const net = ((2 * expected(a, b) - 1) * tally.results(a, b).games) / planned[pairingIndex(a, b)];
      means[a] += net;
      means[b] -= net;
    }
    const sums = everyone.map((a) => tally.of("arrangements", a)[index]);
    for (const a of everyone) {
      for (const b of everyone) {
        covariance[a][b] += timesPlayed * means[a] * means[b] - sums[a] * means[b] - means[a] * sums[b];
      }
    }
  }
  return covariance.map((row) => row.map((sum) => (sum / 4) * (boards / Math.max(1, boards - 1))));
}

/** The scores of those pairings that have games. */
export function pairingScores(tally: Tally): PairingScore[] {
  return everyPairing(tally.shape.entrants).flatMap(([a, b]) => {
    const { games, wins, draws } = tally.results(a, b);
    return games > 0 ? [{ a, b, games, points: wins + draws / 2 }] : [];
  });
}

export function fitTournament(tournament: Tournament, stages: Tally[], total: Tally): Ratings {
  const { entrants, isAtTables } = total.shape;
  return fitJointly(pairingScores(total), entrants, (expected) =>
    isAtTables ? covarianceAtTables(total, lineupOf(tournament), expected) : plainCovariance(stages, entrants),
  );
}
