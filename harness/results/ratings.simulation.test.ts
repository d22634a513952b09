import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";

/** The tables of made-up games. `boardOf` gives a function from the seats to the first player's margin. */
function standings(entrants, boards, boardOf) {
  const dealBoard = () => {
    const marginOf = boardOf();
    return (seats) => ({ scores: [marginOf(seats), 0] });
  };
  return new MadeUpTournament(madeUpGame(2), entrants).play(boards, dealBoard).tables;
}

const leaderboard = (...made) => standings(...made).leaderboard.sort((a, b) => a.strategy.localeCompare(b.strategy));

test.each([10, 60])("on %i boards, the breakdown's intervals cover the truth about 19 times in 20", (boards) => {
  const covered = { score: 0, mean_score: 0 };
  for (let trial = 0; trial < 1000; trial++) {
    const random = seededRandom(boards, trial);
    const [row] = standings(3, boards, () => {
      // A board suits one entrant, in all its games.
      const luck = [0, 1, 2].map(() => random());
      return ([first, second]) => luck[first] - luck[second] + random() - 0.5;
    }).breakdown;
    covered.score += Number(row.score_low <= 0.5 && row.score_high >= 0.5);
    covered.mean_score += Number(row.mean_score_low <= 0 && row.mean_score_high >= 0);
  }
  for (const count of Object.values(covered)) expect(Math.abs(count - 950)).toBeLessThan(22);
});

test("intervals cover the truth about 95% of the time, though the games on a board depend on each other", () => {
  const elos = [120, 0, -40, -80];
  const strengths = elos.map((elo) => (elo * Math.LN10) / 400);
  const covered = { elo: 0, margin: 0 };
  const trials = 500;
  for (let trial = 0; trial < trials; trial++) {
    const random = seededRandom(7, trial);
    // One Gumbel draw for each entrant decides all its games on a board, which gives Bradley-Terry odds exactly.
    const rows = leaderboard(4, 200, () => {
      const form = strengths.map((strength) => strength - Math.log(-Math.log(random())));
      return ([first, second]) => form[first] - form[second];
    });
    for (const [i, row] of rows.entries()) {
      const margin = (strengths[i] * 4) / 3;
      covered.elo += Number(row.elo_low <= elos[i] && elos[i] <= row.elo_high) / (4 * trials);
      covered.margin += Number(row.margin_low <= margin && margin <= row.margin_high) / (4 * trials);
    }
  }
  for (const share of Object.values(covered)) expect(Math.abs(share - 0.95)).toBeLessThan(0.02);
});

const WIDE_FIELDS = [
  ["14 entrants in two tiers 900 Elo apart", 100, Array.from({ length: 14 }, (_, i) => (i < 6 ? 0 : 900))],
  ["12 entrants that are each 100 Elo apart", 20, Array.from({ length: 12 }, (_, i) => 100 * i)],
];

test.for(WIDE_FIELDS)("the ratings of %s are not squeezed together", ([name, boards, elos]) => {
  const trials = 500;
  const mean = elos.reduce((sum, elo) => sum + elo) / elos.length;
  const play = (elo, random) => (elo * Math.LN10) / 400 - Math.log(-Math.log(random()));
  let covered = 0;
  let span = 0;
  for (let trial = 0; trial < trials; trial++) {
    const random = seededRandom(8, trial);
    const marginOf = ([first, second]) => play(elos[first], random) - play(elos[second], random);
    const rows = leaderboard(elos.length, boards, () => marginOf);
    const holding = rows.filter((row, i) => row.elo_low <= elos[i] - mean && elos[i] - mean <= row.elo_high);
    covered += holding.length / rows.length / trials;
    span += (rows.at(-1).elo - rows[0].elo) / trials;
  }
  if (process.env.TRIALS) console.log(name, covered, span);
  expect(covered).toBeGreaterThan(0.93);
  expect(Math.abs(span / elos.at(-1) - 1)).toBeLessThan(0.02);
});

test("clean sweeps have finite ratings, in order, around zero", () => {
  const rows = leaderboard(
    5,
    1000,
    () =>
      ([first, second]) =>
        second - first,
  );
  expect(rows.map(({ rank, score }) => [rank, score])).toEqual(
    [1, 0.75, 0.5, 0.25, 0].map((score, i) => [i + 1, score]),
  );
  expect(rows.reduce((sum, { elo }) => sum + elo, 0)).toBeCloseTo(0, 0);
  for (const { elo, elo_low, elo_high } of rows) expect(elo_low < elo && elo < elo_high && elo_high < 1e4).toBe(true);
});

test("one board gives no interval", () => {
  expect(leaderboard(2, 1, () => () => 1)[0]).toMatchObject({ elo: 0, elo_low: null, margin_low: null });
});
