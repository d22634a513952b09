import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { seatingsOn } from "../../core/batch.ts";
import { itemSize, writeItem } from "../../core/meeting.ts";
import { Scorer } from "../../core/scorer.ts";
import { Tally, tallyShape } from "../../core/tally.ts";
import { ELO_PER_LOGIT } from "../../statistics/ratings.ts";
import { PairTotals, pairReader } from "./pair-totals.ts";
import { onlyLineup } from "./stages.ts";
import { standingsOf } from "./standings.ts";

const TRIALS = Number(process.env.TRIALS ?? 150);

function runOf(entrants, players, schedule) {
  const game = { players, rules: {}, boards: { traits: {} }, measure: { best: "highest" } };
  const plan = { seed: 1, entrants: Array.from({ length: entrants }, (_, i) => ({ label: String(i) })) };
  return {
    game,
    manifest: { plan, schedule },
    progress: { stages: [new Tally(tallyShape(entrants, game))], openBoard: [] },
  };
}

/** A board's figures. Half of an entrant's results are the same in all its games there. Each two seats follow Elo's formula exactly. */
function playBoard(seatings, strengths, random, forfeitsOf = () => 0) {
  const noise = () => -Math.log(-Math.log(random()));
  const form = strengths.map(noise);
  const size = itemSize(seatings[0].length);
  const items = new Float64Array(seatings.length * size);
  for (const [game, seating] of seatings.entries()) {
    const seats = seating.map((entrant) => ({
      score: strengths[entrant] + (random() < 0.5 ? form[entrant] : noise()),
      regret: 0,
      ms: 0,
      luck: 0,
    }));
    writeItem(items, game * size, forfeitsOf(seating, seats), seats);
  }
  return items;
}

function leaderboardOf(strengths, players, boards, random, forfeitsOf) {
  const run = runOf(strengths.length, players, { format: "round-robin" });
  const lineup = onlyLineup(run);
  const scorer = new Scorer({ tally: run.progress.stages[0] }, lineup, run.game);
  for (let board = 1; board <= boards; board++)
    scorer.addBoard({}, playBoard(seatingsOn(lineup, board), strengths, random, forfeitsOf), 0, board);
  return standingsOf(run).leaderboard.sort((a, b) => a.strategy - b.strategy);
}

test.for([
  [3, 3, 30],
  [5, 4, 60],
  [12, 3, 40],
  [10, 8, 20],
])(
  "the ratings of %i entrants at %i seats on %i boards cover the truth about 95%% of the time",
  ([entrants, players, boards]) => {
    const strengths = Array.from({ length: entrants }, (_, i) => (3 * i) / (entrants - 1) - 1.5);
    let covered = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const rows = leaderboardOf(strengths, players, boards, seededRandom(entrants, trial));
      covered += rows.filter(
        ({ elo_low, elo_high }, i) =>
          elo_low <= ELO_PER_LOGIT * strengths[i] && ELO_PER_LOGIT * strengths[i] <= elo_high,
      ).length;
    }
    if (process.env.TRIALS) console.log(entrants, players, boards, covered / TRIALS / entrants);
    expect(Math.abs(covered / TRIALS / entrants - 0.95)).toBeLessThan(0.03);
  },
);

test("crashing never raises a bot's score or rating, even if it crashes only when it is last", () => {
  const crashingAt = (rank) => (seating, seats) => {
    const seat = seating.indexOf(0);
    return seat >= 0 && 1 + seats.filter(({ score }) => score > seats[seat].score).length >= rank ? 1 << seat : 0;
  };
  const [honest, whenLast, whenBehind] = [9, 3, 2].map(
    (rank) => leaderboardOf([0, 0, 0, 0], 3, 2000, seededRandom(1), crashingAt(rank))[0],
  );
  expect(whenLast).toMatchObject({ score: honest.score, mean_rank: honest.mean_rank, wins: honest.wins });
  expect(Math.abs(whenLast.elo - honest.elo)).toBeLessThan(0.5);
  expect(whenBehind.elo).toBeLessThan(honest.elo - 50);
});

test("a comparison at tables calls an equal bot stronger at most once in twenty, and finds a stronger one", () => {
  const test = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };
  const run = runOf(3, 3, { format: "compare", test });
  const acceptances = (lead) =>
    Array.from({ length: TRIALS }, (_, trial) => {
      const random = seededRandom(7, trial);
      const totals = new PairTotals(undefined, 3);
      while (!totals.state(test).accepted)
        totals.add(pairReader(run).read(playBoard(onlyLineup(run).seatings, [lead, 0, 0], random), 0));
      return totals.state(test).accepted;
    }).filter((accepted) => accepted === "elo1").length / TRIALS;
  if (process.env.TRIALS) console.log(acceptances(0), acceptances(0.3));
  expect(acceptances(0)).toBeLessThanOrEqual(0.05);
  expect(acceptances(0.3)).toBeGreaterThan(0.95);
});
