import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";
import { normal } from "../statistics/vectors.ts";

const TRIALS = Number(process.env.TRIALS ?? 300);
const TEST = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };

test.each(["wins", "margin"])("an equal bot is called clearly weaker in %s less than once in fifty", (rankBy) => {
  let errors = 0;
  for (let trial = 0; trial < 300; trial++) {
    const random = seededRandom(2, trial);
    const match = new MadeUpTournament(madeUpGame(2), 2, { rankBy, test: TEST });
    const { comparison } = match.play(Infinity, () => () => ({ scores: [random(), 0.5] }));
    errors += Number(comparison.figures.clearly_weaker);
  }
  expect(errors).toBeLessThan(6);
});

/** Each gives a board's margin for the first entrant, with a mean of 0. */
const NOISES = {
  normal,
  "mostly level": (random) => (random() < 0.1 ? Math.sign(random() - 0.5) : 0),
  "a long tail of losses": (random) => Math.exp(0.5) - Math.exp(normal(random)),
};

/** The share of comparisons on a list of boards that call the first entrant stronger. */
function shareStronger(rankBy, boards, marginOf) {
  const schedule = { rankBy, boards, coverage: "file", test: { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05 } };
  let stronger = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const random = seededRandom(boards, trial);
    const { comparison } = new MadeUpTournament(madeUpGame(1), 2, schedule).play(boards, () => {
      const margin = marginOf(random);
      return ([entrant]) => ({ scores: [entrant === 0 ? margin : 0] });
    });
    stronger += Number(comparison.figures.verdict === "stronger");
  }
  return stronger / TRIALS;
}

const EQUALS = [
  ...[20, 50, 1000].flatMap((boards) =>
    ["wins", "score"].flatMap((rankBy) => ["normal", "mostly level"].map((noise) => [boards, rankBy, noise])),
  ),
  [1000, "score", "a long tail of losses"],
  [50, "score", "a long tail of losses"],
];

test.for(EQUALS)(
  "at the end of %i boards, by %s, an equal bot whose leads are %s is seldom called stronger",
  ([boards, rankBy, noise]) => {
    const share = shareStronger(rankBy, boards, NOISES[noise]);
    if (process.env.TRIALS) console.log(boards, rankBy, noise, share);
    expect(share).toBeLessThan(0.05 + Math.sqrt(0.05 / TRIALS));
  },
);

test.for(["wins", "score"])("a bot that is one deviation better on 50 boards is found stronger by %s", (rankBy) => {
  expect(shareStronger(rankBy, 50, (random) => 1 + normal(random))).toBeGreaterThan(0.99);
});

test.for(["wins", "margin"])("by %s, the sentence, the interval and the probability of a lead agree", (rankBy) => {
  for (let trial = 0; trial < TRIALS; trial++) {
    const random = seededRandom(3, trial);
    const edge = 4 * random() ** 3;
    const match = new MadeUpTournament(madeUpGame(2), 2, { rankBy, test: TEST });
    const { figures } = match.play(10 + trial, () => (seats) => ({
      scores: seats.map((entrant) => normal(random) + (entrant === 0 ? edge : 0)),
    })).comparison;
    expect(figures.lead_low > 0).toBe(figures.los > 0.975);
    if (figures.verdict === "stronger") expect(figures.lead_low).toBeGreaterThan(0);
  }
});

test("a real lead that is smaller than the test asks for has a verdict of its own", () => {
  let board = 0;
  const match = new MadeUpTournament(madeUpGame(2), 2, { test: { ...TEST, beta: 1e-12 } });
  const { figures } = match.play(Infinity, () => {
    const lead = Number(++board % 100 === 1);
    return (seats) => ({ scores: seats.map((entrant) => (entrant === 0 ? lead : 0)) });
  }).comparison;
  expect(figures).toMatchObject({
    verdict: "barely-stronger",
    sentence: expect.stringMatching(/ahead of b, but by less than/),
  });
});
