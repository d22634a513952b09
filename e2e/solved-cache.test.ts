// A game that is solved by search is solved once, and never taken for another.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "./sandbox.ts";

/** Whoever takes the last stone wins. Each move is slow, so that the search is worth keeping. */
const stones = (most) => `import { defineGame } from "turneu";
export default defineGame({
  name: "stones", players: 2, options: { heap: 12 }, solve: "search",
  board: (_, { heap }) => ({ heap }),
  start: ({ heap }) => ({ heap, seat: 0 }),
  turn: ({ heap, seat }) => (heap > 0 ? seat : null),
  moves: ({ heap }) => Array.from({ length: Math.min(heap, ${most}) }, (_, i) => i + 1),
  play({ heap, seat }, take) {
    for (const end = performance.now() + 3; performance.now() < end; );
    return { heap: heap - take, seat: 1 - seat };
  },
  score: (state, seat) => Number(state.heap === 0 && state.seat !== seat),
});`;

function entries(box) {
  const folder = `${box.folder} cache`;
  return statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

/** Each command gets its own process, since a process remembers the game that it solved last. */
const solvedValue = async (box, flags = "", env = undefined) =>
  (await box.json(`solve --game ./stones.mjs ${flags}`.trim(), { env, ownProcess: true })).value;

test("an entry is used again, and replaced when it is damaged", async ({ box }) => {
  box.write("stones.mjs", stones(3));
  expect(await solvedValue(box)).toBe(-1);
  const [entry] = entries(box);
  const whole = readFileSync(entry);
  const { ino } = statSync(entry);
  expect(await solvedValue(box)).toBe(-1);
  expect(statSync(entry).ino).toBe(ino);
  for (const damaged of [whole.subarray(0, 5000), Buffer.from(whole).fill(1, 5000)]) {
    writeFileSync(entry, damaged);
    expect(await solvedValue(box)).toBe(-1);
    expect(readFileSync(entry).equals(whole)).toBe(true);
  }
});

test("other code, other options and other boards are solved afresh", async ({ box }) => {
  box.write("stones.mjs", stones(3));
  expect(await solvedValue(box)).toBe(-1);
  expect(await solvedValue(box, "--heap 13")).toBe(1);
  expect(await solvedValue(box, '--position {"heap":16}')).toBe(-1);
  box.write("stones.mjs", stones(4));
  expect(await solvedValue(box)).toBe(1);
  expect(entries(box)).toHaveLength(3);
});

test("a game that reads the environment is not cached", async ({ box }) => {
  box.write("stones.mjs", stones("Number(process.env.MOST)"));
  expect(await solvedValue(box, "", { MOST: "3" })).toBe(-1);
  expect(await solvedValue(box, "", { MOST: "4" })).toBe(1);
  expect(entries(box)).toEqual([]);
});

test("a process that plays the same board again needs neither the disk nor another search", async ({ box }) => {
  const inThisProcess = async (flags = "") => (await box.json(`solve --game ./stones.mjs ${flags}`.trim())).value;
  box.write("stones.mjs", stones(3));
  expect(await inThisProcess()).toBe(-1);
  rmSync(entries(box)[0]);
  expect([await inThisProcess(), entries(box)]).toEqual([-1, []]);
  expect(await inThisProcess('--position {"heap":13}')).toBe(1);
  box.write("stones.mjs", stones(12));
  expect(await inThisProcess('--position {"heap":13}')).toBe(-1);
});
