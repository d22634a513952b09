import type { Lineup } from "../../core/batch.ts";
import { seatingsOn } from "../../core/batch.ts";
import { everyPairing } from "../../core/lineups.ts";
import { ROUNDS } from "../../core/table-schedule.ts";
import { ENTRANT, PAIRING, pairingIndex, type Tally } from "../../core/tally.ts";
import type { Expectation, PairingScore, Ratings } from "../../statistics/ratings.ts";
import { fitRatings } from "../../statistics/ratings.ts";
import type { Run } from "../../store/progress.ts";
import { onlyLineup } from "./stages.ts";

/** Where every board has the same games, an entrant's points vary around their mean. */
function plainCovariance(stages: Tally[], entrants: number): number[][] {
  const covariance = Array.from({ length: entrants }, () => new Array<number>(entrants).fill(0));
  for (const stage of stages.filter((tally) => tally.boards > 1)) {
    const halfPoints = covariance.map((_, entrant) => stage.of("entrants", entrant)[ENTRANT.halfPoints]);
    for (const [a, row] of covariance.entries()) {
      for (const [b, product] of stage.of("products", a).entries()) {
        row[b] +=
          ((product - (halfPoints[a] * halfPoints[b]) / stage.boards) / 4) * (stage.boards / (stage.boards - 1));
      }
    }
  }
  return covariance;
}

/** Where the tables change, they vary around what the ratings expect of each board's own tables. */
function tableCovariance(tally: Tally, lineup: Lineup, expected: Expectation): number[][] {
  const { boards, shape } = tally;
  const everyone = Array.from({ length: shape.entrants }, (_, entrant) => entrant);
  const rounds = Array.from({ length: Math.min(boards, ROUNDS) }, (_, round) => ({
    count: Math.ceil((boards - round) / ROUNDS),
    pairs: seatingsOn(lineup, round + 1).flatMap((seating) =>
      seating.flatMap((a) => seating.filter((b) => a < b).map((b) => [a, b])),
    ),
  }));
  const planned = new Float64Array(shape.entrants ** 2);
  for (const { count, pairs } of rounds) for (const [a, b] of pairs) planned[pairingIndex(a, b)] += count;
  const covariance = everyone.map((a) => Array.from(tally.of("products", a)));
  for (const [round, { count, pairs }] of rounds.entries()) {
    const means = everyone.map(() => 0);
    for (const [a, b] of pairs) {
      const [losses, draws, wins] = tally.pairing(a, b);
      // Another's forfeit leaves some meetings without a result.
      const net = ((2 * expected(a, b) - 1) * (losses + draws + wins)) / planned[pairingIndex(a, b)];
      means[a] += net;
      means[b] -= net;
    }
    const sums = everyone.map((a) => tally.of("rounds", a)[round]);
    for (const a of everyone)
      for (const b of everyone)
        covariance[a][b] += count * means[a] * means[b] - sums[a] * means[b] - means[a] * sums[b];
  }
  return covariance.map((row) => row.map((sum) => (sum / 4) * (boards / Math.max(1, boards - 1))));
}

/** Those that have games. */
export function pairingScores(tally: Tally): PairingScore[] {
  const { pairings } = tally.sections;
  return everyPairing(tally.shape.entrants).flatMap(([a, b]) => {
    const at = pairingIndex(a, b) * PAIRING.fields;
    const games = pairings[at + PAIRING.losses] + pairings[at + PAIRING.draws] + pairings[at + PAIRING.wins];
    return games > 0 ? [{ a, b, games, points: pairings[at + PAIRING.wins] + pairings[at + PAIRING.draws] / 2 }] : [];
  });
}

/** The ratings of a run, from the tallies of its stages and their total. */
export function fitRun(run: Run, stages: Tally[], total: Tally): Ratings {
  const { entrants, hasTables } = total.shape;
  return fitRatings(pairingScores(total), entrants, (expected) =>
    hasTables ? tableCovariance(total, onlyLineup(run), expected) : plainCovariance(stages, entrants),
  );
}
