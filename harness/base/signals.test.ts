import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { anySignal, deadlineIn } from "./signals.ts";

test("a deadline fires although garbage was collected while only a joined signal referred to it", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const signal = anySignal(new AbortController().signal, deadlineIn(200));
  await sleep(1);
  collectGarbage();
  await sleep(250);
  expect(signal.aborted).toBe(true);
});
