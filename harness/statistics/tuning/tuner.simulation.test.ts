import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { optionFinding } from "./findings.ts";
import { proposeDuels } from "./proposals.ts";
import { roundOf } from "./rounds.ts";
import { Tuner } from "./tuner.ts";

const TRIALS = Number(process.env.TRIALS ?? 20);
const ordered = (size) => ({
  size,
  positions: Array.from({ length: size }, (_, place) => place / (size - 1)),
  start: size >> 1,
});

/** `eloOf` gives a point's strength, or undefined where the bot crashes. */
function tuned(axes, boards, random, eloOf, onDuel = () => {}) {
  const tuner = new Tuner(axes, true);
  for (let index = 0, round = roundOf(0, axes.length, boards); round; round = roundOf(++index, axes.length, boards)) {
    const games = 2 * round.boards;
    tuner.learn(
      proposeDuels(tuner, round.duels, round.boards, random).map((points) => {
        const [one, other] = points.map(eloOf);
        const wins = Array.from({ length: games }, random).filter(
          (share) => share < 1 / (1 + 10 ** (((other ?? -9999) - (one ?? -9999)) / 400)),
        ).length;
        onDuel(points);
        return {
          points,
          boards: round.boards,
          lead: (2 * wins) / games - 1,
          forfeits: [one, other].map((elo) => (elo === undefined ? games : 0)),
        };
      }),
    );
  }
  return tuner;
}

test("the range that is about as good holds the true best, and an idle option seldom seems to matter", () => {
  const counts = { covered: 0, matters: 0, idleMatters: 0 };
  for (let trial = 0; trial < TRIALS; trial++) {
    const random = seededRandom(3, trial);
    const best = Math.round(10 + 30 * random());
    const tuner = tuned([ordered(51), ordered(51)], 2000, random, ([place]) => -500 * ((place - best) / 50) ** 2);
    const [real, idle] = [0, 1].map((option) => optionFinding(tuner, option, true));
    counts.covered += Number(real.asGood.includes(best));
    counts.matters += Number(real.matters);
    counts.idleMatters += Number(idle.matters);
  }
  if (process.env.TRIALS) console.log(counts);
  expect(counts.covered).toBeGreaterThanOrEqual(0.9 * TRIALS);
  expect(counts.matters).toBeGreaterThanOrEqual(0.9 * TRIALS);
  expect(counts.idleMatters).toBeLessThanOrEqual(0.05 * TRIALS);
});

test("whole and listed options are found, and the two sides of a duel never play the same", () => {
  const eloOf = ([depth, style]) => -40 * Math.abs(depth - 1) + [0, 30, 80, -50][style];
  const sides = [];
  const tuner = tuned([ordered(6), { size: 4, start: 0 }], 3000, seededRandom(1), eloOf, (points) =>
    sides.push(new Set(points.map(String)).size),
  );
  expect([tuner.best, optionFinding(tuner, 1, false).asGood]).toEqual([[1, 2], [2]]);
  expect(sides.filter((count) => count === 1)).toEqual([]);
});

test("where the bot crashes is learned and left alone, though the best lies right beside it", () => {
  let crashes = 0;
  const eloOf = ([place, style]) => (place > 30 || style === 2 ? undefined : 8 * place);
  const tuner = tuned(
    [ordered(51), { size: 3, start: 0 }],
    2000,
    seededRandom(1),
    eloOf,
    (points) => (crashes += points.filter((point) => eloOf(point) === undefined).length),
  );
  expect(tuner.fatal.map(({ option, places }) => [option, places[0]]).sort()).toEqual([
    [0, expect.closeTo(32, -0.7)],
    [1, 2],
  ]);
  expect(eloOf(tuner.best)).toBeGreaterThanOrEqual(8 * 28);
  // Of 1,000 candidates, of which 600 would crash by chance.
  expect(crashes).toBeLessThan(150);
});

test("the top of a narrow peak near the defaults is found, though the peak is not round", () => {
  const top = [56, 44, 55];
  const widths = [7, 12, 9];
  const eloOf = (point) => {
    const squares = point.map((place, option) => ((place - top[option]) / widths[option]) ** 2);
    return 150 * Math.exp(-squares.reduce((sum, square) => sum + square) / 2);
  };
  const axes = top.map(() => ordered(101));
  const trials = 8;
  let lost = 0;
  for (let trial = 0; trial < trials; trial++) {
    lost += eloOf(top) - eloOf(tuned(axes, 5000, seededRandom(5, trial), eloOf).best);
  }
  expect(lost / trials).toBeLessThan(1);
});
