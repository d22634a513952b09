import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { dispatch } from "./dispatch.ts";

const whole = {
  from: 1,
  to: 301,
  firstGame: 1,
  seatings: [
    [0, 1],
    [1, 0],
  ],
};

test("results come in board order, each board once, whatever the workers' pace and however early they return", async () => {
  const random = seededRandom(5);
  const executor = {
    concurrency: 3,
    batchMs: 10,
    async run({ from, to, firstGame }) {
      expect(firstGame).toBe(2 * from - 1);
      await sleep(random() * 4);
      return { from, to: from + 1 + Math.floor(random() * (to - from)), busyMs: 3 };
    },
  };
  let next = 1;
  for await (const { from, to } of dispatch(executor, whole)) {
    expect(from).toBe(next);
    next = to;
  }
  expect(next).toBe(301);
});

test("a consumer that is behind holds the workers back", async () => {
  let started = 0;
  const executor = { concurrency: 2, batchMs: 1, run: async ({ from, to }) => ({ from, to, busyMs: 100 * ++started }) };
  await dispatch(executor, whole).next();
  await sleep(50);
  expect(started).toBeLessThanOrEqual(9);
});
