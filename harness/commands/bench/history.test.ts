import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { normal } from "../../statistics/vectors.ts";
import { stepsOf } from "./history.ts";

/** The places of the marked steps among 20 versions, of which those from `slowFrom` on take 20% longer. */
function marked(trial, slowFrom) {
  const random = seededRandom(5, trial);
  const versions = Array.from({ length: 20 }, (_, version) => ({
    times: Array.from({ length: 10 }, () => (version >= slowFrom ? 1.2 : 1) * Math.exp(0.04 * normal(random))),
    losses: Array.from({ length: 50 }, () => [normal(random), normal(random)]),
  }));
  return stepsOf(versions).flatMap(({ time_step, regret_step }, version) => (time_step || regret_step ? version : []));
}

test("about one history in twenty gets a false mark, and a real step is found", () => {
  const trials = Array.from({ length: 400 }, (_, trial) => trial);
  expect(trials.filter((trial) => marked(trial, 99).length > 0).length).toBeLessThanOrEqual(32);
  expect(trials.filter((trial) => marked(trial, 7).includes(7)).length).toBeGreaterThanOrEqual(360);
});
