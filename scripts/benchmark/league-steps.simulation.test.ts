import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { stepsOf } from "../../harness/results/league/steps.ts";
import { SimulatedLeague } from "./league-simulation.ts";

const TRIALS = 200;

/** The share of simulated leagues with these strengths whose steps satisfy `holds`. */
function shareOfLeagues(elo, rankBy, holds) {
  let count = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const league = new SimulatedLeague(elo, seededRandom(trial, 3), 2, rankBy);
    league.playUpTo(150 * elo.length);
    const { ratings, roster } = league;
    if (holds(stepsOf(ratings, ratings.boards, roster.active))) count++;
  }
  if (process.env.TRIALS) console.log(elo.join(), rankBy, count / TRIALS);
  return count / TRIALS;
}

test.for([
  [3, "wins"],
  [10, "wins"],
  [10, "margin"],
])("few leagues of %i equal versions by %s have any step marked", ([versions, rankBy]) => {
  const hasMark = (steps) => [...steps.values()].some(({ step }) => step !== null);
  expect(shareOfLeagues(new Array(versions).fill(0), rankBy, hasMark)).toBeLessThanOrEqual(0.08);
});

test("a loss of 150 Elo is marked", () => {
  const isMarked = (steps) => steps.get(3)?.step === "worse";
  expect(shareOfLeagues([0, 0, 0, -150, -150, -150], "wins", isMarked)).toBeGreaterThan(0.9);
});
