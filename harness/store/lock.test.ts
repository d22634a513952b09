import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { InputError } from "../../games/input-error.ts";
import { lockFolder, refuseIfLocked } from "./lock.ts";

const OTHER_HOST = `not-${hostname()}`;

let folder = "";
let path = "";

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "turneu-lock-"));
  path = join(folder, "run.lock");
});

afterEach(() => {
  vi.useRealTimers();
  rmSync(folder, { recursive: true });
});

function leaveLock(holder, ageSeconds = 0) {
  writeFileSync(path, JSON.stringify(holder));
  const touched = new Date(Date.now() - 1000 * ageSeconds);
  utimesSync(path, touched, touched);
}

function expectRefusal(pid, host) {
  const before = readFileSync(path, "utf8");
  const message = `${folder} is in use by another run (process ${pid} on ${host})`;
  expect(() => refuseIfLocked(folder)).toThrow(InputError);
  expect(() => lockFolder(folder)).toThrow(message);
  expect(readFileSync(path, "utf8")).toBe(before);
  expect(readdirSync(folder)).toEqual(["run.lock"]);
}

function expectTakeover() {
  refuseIfLocked(folder);
  const release = lockFolder(folder);
  try {
    expectRefusal(process.pid, hostname());
  } finally {
    release();
  }
}

test("a live holder keeps others out until it releases the folder", () => {
  const release = lockFolder(folder);
  expectRefusal(process.pid, hostname());
  release();
  expect(readdirSync(folder)).toEqual([]);
  expectTakeover();
});

test("a live holder is known by its process id alone if the lock has no start time", () => {
  leaveLock({ pid: process.pid, host: hostname() }, 3600);
  expectRefusal(process.pid, hostname());
});

test.for([
  ["with", "12345"],
  ["without", undefined],
])("the lock of a dead holder is taken over, %s a start time", ([, birth]) => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  leaveLock({ pid, host: hostname(), birth });
  expectTakeover();
});

test.skipIf(!existsSync("/proc/self/stat"))("a later process with the holder's id does not hold the lock", () => {
  const release = lockFolder(folder);
  const self = JSON.parse(readFileSync(path, "utf8"));
  release();
  expect(Number(self.birth)).toBeGreaterThan(0);
  leaveLock({ ...self, birth: String(Number(self.birth) - 1) });
  expectTakeover();
});

test("another host's lock holds while it is fresh", () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  leaveLock({ pid, host: OTHER_HOST }, 20);
  expectRefusal(pid, OTHER_HOST);
});

test("another host's lock is taken over once it is stale, even if its process id is in use here", () => {
  leaveLock({ pid: process.pid, host: OTHER_HOST }, 31);
  expectTakeover();
});

test.for(["", '{"pid": 12', "null"])("the damaged lock file %j is taken over", (contents) => {
  writeFileSync(path, contents);
  expectTakeover();
});

test("a holder keeps its lock fresh for other hosts, and stops when it releases it", () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const release = lockFolder(folder);
  // This is how the lock would look from another machine, a minute after it was last touched.
  leaveLock({ pid: 1, host: OTHER_HOST }, 60);
  vi.advanceTimersByTime(10_000);
  expectRefusal(1, OTHER_HOST);
  release();
  expect(vi.getTimerCount()).toBe(0);
});
