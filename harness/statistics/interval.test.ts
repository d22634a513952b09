import { expect, test } from "vitest";
import { quantile, tFactor } from "./interval.ts";
import { pairElo } from "./pairs.ts";

test("a quantile lies between its neighbours, and p99 sees the slowest of a hundred", () => {
  expect([quantile([100, 1], 0.5), quantile([3, 1, 2], 0.5), quantile([7], 0.99), quantile([1, 2, 3], 0)]).toEqual([
    50.5, 2, 7, 1,
  ]);
  expect(quantile([...Array(99).fill(1), 101], 0.99)).toBeCloseTo(100);
  expect(quantile([...Array(49).fill(1), 101], 0.99)).toBe(101);
});

// From the usual printed tables.
test.each([
  [1, 12.7062, 63.6567],
  [2, 4.3027, 9.9248],
  [3, 3.1824, 5.8409],
  [9, 2.2622, 3.2498],
  [30, 2.0423, 2.75],
  [1000, 1.9623, 2.5808],
  [1e9, 1.96, 2.5758],
])("Student's t with %i degrees of freedom", (degrees, at95, at99) => {
  expect(tFactor(degrees + 1)).toBeCloseTo(at95, 3);
  expect(tFactor(degrees + 1, 0.99)).toBeCloseTo(at99, 3);
});

test("the normal distribution and its inverse", () => {
  // 10,000 pairs of which 5,050 are won and the rest lost: a lead of one standard error, which is 3.474 Elo.
  const { los, margin } = pairElo([4950, 0, 0, 0, 5050]);
  expect(los).toBeCloseTo(0.8413, 3);
  expect(margin / 3.4746).toBeCloseTo(1.96, 2);
});
