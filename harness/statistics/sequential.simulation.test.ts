import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { meanTestState } from "./sequential.ts";
import { normal } from "./vectors.ts";

const rare = (chance) => (random) => (Number(random() < chance) - chance) / Math.sqrt(chance * (1 - chance));
const lognormal = (random) => (Math.exp(normal(random)) - Math.exp(0.5)) / Math.sqrt(Math.E * (Math.E - 1));
const negated = (draw) => (random) => -draw(random);

/** Each has a mean of 0 and a deviation of 1. */
const SHAPES = {
  normal,
  "a long tail of gains": lognormal,
  "a long tail of losses": negated(lognormal),
  "a large loss in 20": negated(rare(0.05)),
  "a large loss in 100": negated(rare(0.01)),
  "a large gain in 100": rare(0.01),
  "mostly level": (random) => (random() < 0.02 ? Math.sign(random() - 0.5) / Math.sqrt(0.02) : 0),
};

function accepted(draw, bounds) {
  const seen = { count: 0, sum: 0, squares: 0, largest: 0 };
  const settings = { ...bounds, alpha: 0.05, beta: 0.05 };
  for (;;) {
    const difference = draw();
    seen.count++;
    seen.sum += difference;
    seen.squares += difference ** 2;
    seen.largest = Math.max(seen.largest, Math.abs(difference));
    const state = meanTestState(seen, settings);
    if (state.accepted) return state.accepted;
  }
}

// With TRIALS=4000 in the environment, this prints the rates of docs/statistics.md.
test.each(Object.entries(SHAPES))(
  "the test on means keeps its error rates when the differences are %s",
  (name, shape) => {
    const trials = Number(process.env.TRIALS ?? 300);
    const rates = [0, 10].map((elo) => {
      let errors = 0;
      for (let trial = 0; trial < trials; trial++) {
        const random = seededRandom(elo, trial);
        // The unit is arbitrary, and must not matter.
        const unit = 10 ** ((trial % 9) - 4);
        const draw = () => unit * (shape(random) + elo / 245.7);
        if (accepted(draw, { elo0: 0, elo1: 10 }) !== `elo${Math.sign(elo)}`) errors++;
      }
      return errors / trials;
    });
    if (process.env.TRIALS) console.log(name, rates);
    // 5% and the noise of this many trials.
    expect(Math.max(...rates)).toBeLessThan(0.07);
  },
);
