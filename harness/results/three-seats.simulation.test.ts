import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";
import { ELO_PER_LOGIT } from "../statistics/ratings.ts";

const TRIALS = Number(process.env.TRIALS ?? 150);

/**
 * Half of an entrant's results are the same in all its games on a board. Each two seats follow Elo's formula exactly.
 */
function dealer(strengths, random, forfeitsOf = () => 0) {
  const noise = () => -Math.log(-Math.log(random()));
  return () => {
    const form = strengths.map(noise);
    return (seats) => {
      const scores = seats.map((entrant) => strengths[entrant] + (random() < 0.5 ? form[entrant] : noise()));
      return { scores, forfeits: forfeitsOf(seats, scores) };
    };
  };
}

function leaderboardOf(strengths, players, boards, random, forfeitsOf) {
  const tournament = new MadeUpTournament(madeUpGame(players), strengths.length);
  const { leaderboard } = tournament.play(boards, dealer(strengths, random, forfeitsOf)).tables;
  return leaderboard.sort((a, b) => a.strategy.localeCompare(b.strategy));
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
  const crashingAt = (rank) => (seating, scores) => {
    const seat = seating.indexOf(0);
    return seat >= 0 && 1 + scores.filter((score) => score > scores[seat]).length >= rank ? 1 << seat : 0;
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
  const acceptances = (lead) =>
    Array.from({ length: TRIALS }, (_, trial) => {
      const match = new MadeUpTournament(madeUpGame(3), 3, { test });
      return match.play(Infinity, dealer([lead, 0, 0], seededRandom(7, trial))).comparison.figures.accepted;
    }).filter((accepted) => accepted === "elo1").length / TRIALS;
  if (process.env.TRIALS) console.log(acceptances(0), acceptances(0.3));
  expect(acceptances(0)).toBeLessThanOrEqual(0.05);
  expect(acceptances(0.3)).toBeGreaterThan(0.95);
});
