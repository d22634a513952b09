import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { stepsOf } from "../../harness/results/league/steps.ts";
import { SimulatedLeague } from "./league-simulation.ts";

const TRIALS = Number(process.env.TRIALS ?? 20);
const VERSIONS = 14;
const isWeak = (version) => version % 7 < 3;

/** Each kind has the lead of the strong versions in Elo, and the chance that two versions play a board alike. */
const KINDS = {
  "noisy bots below copies of one bot": [600, (a, b) => Number(!isWeak(a) && !isWeak(b))],
  "copies of two bots": [200, (a, b) => Number(isWeak(a) === isWeak(b))],
  "near copies of two bots": [200, (a, b) => 0.95 * Number(isWeak(a) === isWeak(b))],
};

test.for(Object.keys(KINDS).flatMap((kind) => ["wins", "margin"].map((rankBy) => [kind, rankBy])))(
  "in a league of %s, intervals by %s cover and equal versions are seldom marked",
  ([kind, rankBy]) => {
    const [lead, chanceAlike] = KINDS[kind];
    const elo = Array.from({ length: VERSIONS }, (_, version) => (isWeak(version) ? 0 : lead));
    let marked = 0;
    let coverage = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      const random = seededRandom(trial, 5);
      const league = new SimulatedLeague(elo, random, 2, rankBy);
      league.playAlike = (a, b) => random() < chanceAlike(a, b);
      league.playUpTo(150 * VERSIONS);
      const { ratings, roster } = league;
      const steps = [...stepsOf(ratings, ratings.boards, roster.active)];
      if (steps.some(([version, { step }]) => step !== null && elo[version] === elo[version - 1])) marked++;
      coverage += league.coverage() / TRIALS;
    }
    if (process.env.TRIALS) console.log(kind, rankBy, marked, coverage);
    // Copies are covered or missed together, so a whole league counts as one trial of the promised rates.
    const noise = Math.sqrt(0.05 / TRIALS);
    expect(marked / TRIALS).toBeLessThanOrEqual(0.05 + noise);
    expect(coverage).toBeGreaterThan(0.93 - noise);
  },
);
