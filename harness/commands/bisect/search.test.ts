import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { findFirstWorse } from "./search.ts";

/**
 * Searches 32 commits with these costs, by verdicts of which one in fifty is wrong. Every fifth commit does not build.
 */
function search(costOf, trial) {
  const random = seededRandom(8, trial);
  const judge = (least) => async (commit, than) => costOf(commit) / costOf(than) > least !== random() < 0.02;
  return findFirstWorse(32, {
    builds: async (commit) => commit % 5 !== 4,
    isWorse: judge(1.095),
    isSlightlyWorse: judge(1.02),
  });
}

const share = (outcomes, isRight) => outcomes.filter(isRight).length / outcomes.length;
const trials = Array.from({ length: 1000 }, (_, trial) => trial);

test("a wrong verdict on the way rarely names the wrong commit", async () => {
  const culprit = (trial) => [1, 2, 7, 13, 16, 21, 31, 32][trial % 8];
  const found = await Promise.all(
    trials.map((trial) => search((commit) => (commit >= culprit(trial) ? 1.2 : 1), trial)),
  );
  expect(share(found, ({ commit }, trial) => commit === culprit(trial))).toBeGreaterThan(0.98);
});

test("a slowdown in many small steps is called spread", async () => {
  const found = await Promise.all(trials.map((trial) => search((commit) => 1.006 ** commit, trial)));
  expect(share(found, ({ kind }) => kind === "spread")).toBeGreaterThan(0.95);
});

test("a culprit that does not build is blamed together with the next commit that does", async () => {
  expect(await search((commit) => (commit >= 9 ? 1.2 : 1), 0)).toEqual({ kind: "commit", commit: 10, parent: 8 });
});
