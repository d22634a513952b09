import fc from "fast-check";
import { expect, test } from "vitest";
import { pairElo, pairLlr } from "./index.ts";

// These figures are from the tests of fastchess.
test.each([
  [[34, 54, 63, 64, 75], 55.58, 27.65, 100],
  [[332, 433, 498, 333, 334], -8.64, 10.33, 5.05],
])("the Elo of %j is the published one", (counts, ...published) => {
  const { elo, margin, los } = pairElo(counts);
  for (const [i, value] of [elo, margin, 100 * los].entries())
    expect(Math.abs(value - published[i])).toBeLessThan(0.01);
});

test("the log-likelihood ratio is the published one", () => {
  expect(pairLlr([223, 9863, 21279, 10037, 246], { elo0: 0.5, elo1: 2.5 })).toBeCloseTo(-3.07, 2);
});

test("each of a run of wins adds the logarithm of the ratio of the two scores", () => {
  expect(pairLlr([0, 0, 0, 0, 100], { elo0: 0, elo1: 10 })).toBeCloseTo(100 * Math.log(2 / (1 + 10 ** (-10 / 400))), 2);
});

test("any counts give finite figures, which change sign with the players", () => {
  const count = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(1e7));
  fc.assert(
    fc.property(fc.tuple(count, count, count, count, count), (counts) => {
      const { elo, margin, los } = pairElo(counts);
      expect(margin >= 0 && Number.isFinite(margin) && los >= 0 && los <= 1).toBe(true);
      expect(pairElo(counts.toReversed()).elo).toBeCloseTo(-elo, 4);
      expect(pairLlr(counts.toReversed(), { elo0: -10, elo1: 0 })).toBeCloseTo(
        -pairLlr(counts, { elo0: 0, elo1: 10 }),
        3,
      );
    }),
    { numRuns: 500 },
  );
  expect(() => pairElo([1, 2, 3])).toThrow(/five numbers/);
});
