import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { testState } from "./sequential.ts";

test.each([
  ["alpha", 0, "elo1"],
  ["beta", 30, "elo0"],
])("the test errs in about %s of 1000 trials", (_name, trueElo, wrong) => {
  const score = 1 / (1 + 10 ** (-trueElo / 400));
  let errors = 0;
  for (let trial = 0; trial < 1000; trial++) {
    const random = seededRandom(trueElo, trial);
    const game = () => (random() < 0.3 ? 1 : 2 * Number(random() < (score - 0.15) / 0.7));
    const counts = [0, 0, 0, 0, 0];
    let accepted = null;
    while (!accepted) {
      counts[game() + game()]++;
      ({ accepted } = testState(counts, { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 }));
    }
    if (accepted === wrong) errors++;
  }
  expect(errors).toBeGreaterThan(25);
  expect(errors).toBeLessThan(70);
});
