import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { pairLineup } from "../core/lineup.ts";
import { dispatch } from "./dispatch.ts";

const whole = {
  from: 0,
  to: 600,
  grain: 2,
  firstGame: 1,
  lineup: pairLineup([[0, 1]]),
};

test("results come in order, each game once, whatever the workers' pace and however early they return", async () => {
  const random = seededRandom(5);
  const executor = {
    concurrency: 3,
    batchMs: 10,
    async run({ from, to, firstGame }) {
      expect(firstGame).toBe(from + 1);
      await sleep(random() * 4);
      return { from, to: from + 2 + 2 * Math.floor((random() * (to - from)) / 2), busyMs: 3 };
    },
  };
  let next = 0;
  for await (const { result } of dispatch(executor, [whole])) {
    const { from, to } = result;
    expect(from).toBe(next);
    next = to;
  }
  expect(next).toBe(600);
});

test("a consumer that is behind holds the workers back", async () => {
  let started = 0;
  const executor = { concurrency: 2, batchMs: 1, run: async ({ from, to }) => ({ from, to, busyMs: 100 * ++started }) };
  await dispatch(executor, [whole]).next();
  await sleep(50);
  expect(started).toBeLessThanOrEqual(9);
});

test("timeouts end only the work in which they came", async () => {
  const works = [whole, { ...whole, from: 600, to: 610 }];
  const run = async ({ from, to }) =>
    from < 600 ? { from, to: from + 1, stalled: 0, busyMs: 1 } : { from, to, busyMs: 1 };
  const games = [0, 0];
  for await (const { result, work } of dispatch({ concurrency: 3, batchMs: 1, run }, works)) {
    games[works.indexOf(work)] += result.to - result.from;
  }
  expect(games).toEqual([1, 10]);
});
