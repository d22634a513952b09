import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { timingOf } from "./samples.ts";
import { judgeSpeed, playsWorse, sampleUntilClear } from "./verdict.ts";

test.each([
  [[1, 1.01, 0.99, 1], "ok"],
  [[0.5, 0.52, 0.49, 0.5], "ok"],
  [[1.25, 1.26, 1.24, 1.25], "slower"],
  [[1.06, 1.07, 1.06, 1.07], "ok"],
  [[1.09, 1.11, 1.1, 1.1], "unclear"],
  [[0.8, 2, 1.3, 1.1], "unclear"],
  [[2, 2, 2], "unclear"],
  [[1.25, 1.26, 0.7, 1.24, 1.25, 1.27], "slower"],
  [[1, 1.01, 1.9, 0.99, 1, 1.01], "ok"],
])("ratios of %j are %s at a threshold of 10%%", (ratios, speed) => {
  expect(judgeSpeed(ratios, 0.1).speed).toBe(speed);
});

test("the uncertainty of a stored time widens the interval", () => {
  expect(judgeSpeed([1.25, 1.26, 1.24, 1.25], 0.1, 0.2).speed).toBe("unclear");
});

async function verdicts(trueRatio, noise, maxRounds) {
  const results = [];
  for (let trial = 0; trial < 200; trial++) {
    const random = seededRandom(3, trial);
    const ratios = [];
    const sample = async () => {
      ratios.push(trueRatio * Math.exp(noise * (random() - random())));
      return [judgeSpeed(ratios, 0.1)];
    };
    results.push({
      speed: await sampleUntilClear(sample, {
        threshold: 0.1,
        hasTime: () => ratios.length < maxRounds,
        hasOvertime: () => ratios.length < 10 * maxRounds,
      }),
      rounds: ratios.length,
    });
  }
  return results;
}

test("noise costs rounds, not wrong verdicts", async () => {
  const [calm, same, slower] = [await verdicts(1, 0.01, 30), await verdicts(1, 0.2, 30), await verdicts(1.25, 0.2, 30)];
  expect(calm.every(({ speed, rounds }) => speed === "ok" && rounds === 4)).toBe(true);
  expect(same.filter(({ speed }) => speed === "slower")).toEqual([]);
  expect(same.some(({ rounds }) => rounds > 8)).toBe(true);
  expect(slower.filter(({ speed }) => speed === "slower").length).toBeGreaterThanOrEqual(198);
});

test("a slowdown that uses up the time at once is still caught", async () => {
  expect((await verdicts(9000, 0.2, 1)).every(({ speed }) => speed === "slower")).toBe(true);
});

test("however noisy the timing, a slowdown of twice the threshold hardly ever passes, and unchanged code does", async () => {
  const passes = async (ratio) => (await verdicts(ratio, 0.5, 12)).filter(({ speed }) => speed === "ok").length;
  expect(await passes(1.2)).toBeLessThanOrEqual(10);
  expect(await passes(1.3)).toBeLessThanOrEqual(1);
  expect(await passes(1)).toBeGreaterThanOrEqual(195);
  expect((await verdicts(1.1, 4, 2)).filter(({ speed }) => speed === "unclear").length).toBeGreaterThan(180);
});

test("only a steady rise in regret or in forfeits is worse", () => {
  const before = [
    [10, 0],
    [5, 5],
    [0, 0],
    [7, 1],
    [3, 3],
  ];
  const once = before.with(2, [1, 0]);
  const always = before.map(([first, second], i) => [first + 20 + i, second]);
  const forfeiting = before.map(([first]) => [first, null]);
  expect([before, once, always, forfeiting].map((now) => playsWorse(before, now))).toEqual([false, false, true, true]);
  expect(playsWorse(always, before)).toBe(false);
});

test("a round that shares no board with the others gives no interval", () => {
  const apart = [1, 2, 3, 4].map((board) => new Map([[board, [board]]]));
  const together = [1, 2, 3, 4].map((ms) => new Map([[0, [ms]]]));
  expect(timingOf(apart).mean).toEqual({ value: 2.5 });
  expect(timingOf(together.slice(1)).mean).toEqual({ value: 3 });
  expect(timingOf(together).mean.high).toBeCloseTo(2.5 + (3.1824 * Math.sqrt(5 / 3)) / 2, 3);
});
