import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { SimulatedLeague } from "./league-simulation.ts";

const TRIALS = Number(process.env.TRIALS ?? 40);
const field = (versions, eloOf) => Array.from({ length: versions }, (_, version) => eloOf(version));

/** In each field, the last version is among the strongest and the first among the weakest. */
const FIELDS = {
  "two tiers 900 Elo apart": field(14, (version) => (version < 6 ? 0 : 900)),
  "three tiers 500 Elo apart": field(9, (version) => 500 * Math.floor(version / 3)),
  "one version 700 Elo below the rest": field(10, (version) => (version === 0 ? 0 : 700)),
  "one version 700 Elo above the rest": field(10, (version) => (version === 9 ? 700 : 0)),
  "steps of 100 Elo": field(12, (version) => 100 * version),
};

test.for(Object.keys(FIELDS))("in a league with %s, intervals cover and the gap keeps its size", (kind) => {
  const elo = FIELDS[kind];
  let coverage = 0;
  let span = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const league = new SimulatedLeague(elo, seededRandom(trial, 6));
    league.playUpTo(150 * elo.length);
    const { values } = league.ratings;
    coverage += league.coverage() / TRIALS;
    span += (values.at(-1) - values[0]) / TRIALS;
  }
  if (process.env.TRIALS) console.log(kind, coverage, span);
  // A gap's error is shared by all versions, so a whole league counts as one trial of the promised rate.
  expect(coverage).toBeGreaterThan(0.93 - Math.sqrt(0.05 / TRIALS));
  expect(Math.abs(span / elo.at(-1) - 1)).toBeLessThan(0.1);
});
