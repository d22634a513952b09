import { expect, onTestFinished, test, vi } from "vitest";
import { HEARTBEAT_CELLS, Heartbeat, LAST_POLL, THREAD } from "../core/heartbeat.ts";
import { Watchdog } from "./watchdog.ts";

/** Thread 7, under a limit of 100 ms, with a watchdog that looks only when `wait` lets time pass. */
function watched() {
  let time = 0;
  const [killChild, endThread] = [vi.fn(), vi.fn()];
  const watchdog = new Watchdog(1, killChild, endThread, () => time);
  const cells = new Int32Array(watchdog.buffer, 0, HEARTBEAT_CELLS);
  const heartbeat = new Heartbeat(cells);
  onTestFinished(() => watchdog.stop());
  cells[THREAD] = 7;
  heartbeat.allow(100, 10_000);
  function wait(ms) {
    watchdog.poll();
    time += ms;
    watchdog.poll();
  }
  return { watchdog, heartbeat, cells, wait, killChild, endThread };
}

test("only a single call that outlasts the limit ends its thread, and only once", () => {
  const { heartbeat, wait, endThread } = watched();
  wait(1000);
  for (let move = 0; move < 5; move++) {
    heartbeat.enter(3);
    wait(100);
  }
  expect(endThread).not.toHaveBeenCalled();
  wait(1);
  wait(1000);
  expect(endThread.mock.calls).toEqual([[{ thread: 7, playerId: 3, limitMs: 100, during: "call" }]]);
});

test("start-up has its own allowance", () => {
  const { heartbeat, wait, endThread } = watched();
  heartbeat.enterStartUp(2);
  wait(10_000);
  expect(endThread).not.toHaveBeenCalled();
  wait(1);
  expect(endThread.mock.calls).toMatchObject([[{ playerId: 2, during: "start-up" }]]);
});

test("a call that waits for a child costs the child, not the thread", () => {
  const { heartbeat, wait, killChild, endThread, watchdog } = watched();
  heartbeat.enter(1);
  heartbeat.waitFor(42);
  wait(101);
  expect([killChild.mock.calls, endThread.mock.calls, heartbeat.gaveUpOn(42)]).toEqual([[[42]], [], true]);
  expect(watchdog.suspect(7)).toBeUndefined();
});

test("a callback that holds the thread is blamed, not the call that waits behind it", () => {
  const { heartbeat, wait, endThread, watchdog } = watched();
  heartbeat.enter(0);
  wait(90);
  heartbeat.enterCallback(1);
  wait(90);
  expect([endThread.mock.calls, watchdog.suspect(7)]).toEqual([[], 1]);
  wait(11);
  expect(endThread.mock.calls).toMatchObject([[{ playerId: 1, during: "callback" }]]);
});

test("time in which the process stood still counts against nobody", () => {
  const { heartbeat, cells, wait, endThread } = watched();
  heartbeat.enter(0);
  wait(90);
  cells[LAST_POLL] -= 5000;
  wait(90);
  expect([endThread.mock.calls, heartbeat.wasPausedWithin(5000)]).toEqual([[], true]);
});
