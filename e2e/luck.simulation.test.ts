// Removing luck from a margin, over many seeded runs of Pig. With TRIALS=1000, this prints the figures of docs/statistics.md.
import { expect, test } from "vitest";
import { runTournament } from "../dist/harness/index.js";
import { completeGame } from "../games/any/complete.ts";
import pig from "../games/pig.ts";

const TRIALS = Number(process.env.TRIALS ?? 150);
const small = { ...pig, options: { goal: 20 }, withOptions: undefined };
const holding = (at) => ({
  game: "pig",
  name: `at${at}`,
  start:
    () =>
    ({ atStake }) =>
      atStake < at ? "roll" : "hold",
});
const entrants = [holding(5), holding(12)];

/** The first entrant's exact mean margin, by a search in which each seat has only its own move. */
async function exactMargin() {
  const first = async (ats) => {
    const game = completeGame({
      ...small,
      solve: "search",
      moves: ({ atStake }, seat) => [atStake < ats[seat] ? "roll" : "hold"],
    }).create({ goal: 20, players: 2 });
    return game.solve({ goal: 20, players: 2 }).value(game.boards.start({ goal: 20, players: 2 }));
  };
  return ((await first([5, 12])) - (await first([12, 5]))) / 2;
}

/** Plays the seeded runs with this guess of a position's value, and compares the adjusted margins with the truth. */
async function simulate(evaluate) {
  const truth = await exactMargin();
  const rows = [];
  for (let seed = 0; seed < TRIALS; seed++) {
    const { pairings } = await runTournament({ game: { ...small, evaluate }, entrants, boards: 100, seed, out: false });
    rows.push(pairings[0]);
  }
  const mean = (of) => rows.reduce((sum, row) => sum + of(row), 0) / TRIALS;
  const width = mean((row) => row.adjusted_high - row.adjusted_low);
  const figures = {
    truth,
    bias: mean((row) => row.adjusted_margin) - truth,
    error: width / 4 / Math.sqrt(TRIALS),
    covered: mean((row) => Number(row.adjusted_low <= truth && truth <= row.adjusted_high)),
    narrowing: width / mean((row) => row.margin_high - row.margin_low),
  };
  if (process.env.TRIALS) console.log(figures);
  return figures;
}

test("removing luck by a rough guess adds no bias, and the intervals are narrower and cover", async () => {
  const { bias, error, covered, narrowing } = await simulate(pig.evaluate);
  expect(Math.abs(bias)).toBeLessThan(3 * error);
  expect(covered).toBeGreaterThan(0.9);
  expect(narrowing).toBeLessThan(0.7);
});

test("removing luck by a guess that is backwards and favours a seat adds no bias, and the intervals cover", async () => {
  const backwards = ({ banked, atStake }, seat) => (seat * atStake ** 2) / 99 - banked[seat] / 9;
  const { bias, error, covered } = await simulate(backwards);
  expect(Math.abs(bias)).toBeLessThan(3 * error);
  expect(covered).toBeGreaterThan(0.9);
});
