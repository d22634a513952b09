import { expect, test } from "vitest";
import { mix } from "./random.ts";
import { SharedCache } from "./shared-cache.ts";

test("as it grows it keeps nearly all entries, and never gives another key's", () => {
  const cache = new SharedCache();
  const numbers = Array.from({ length: 50_000 }, (_, i) => i);
  for (const i of numbers) cache.set(mix(1, i), mix(2, i), i);
  const found = numbers.map((i) => cache.get(mix(1, i), mix(2, i)));
  expect(found.filter((value, i) => value !== i && value !== -1)).toEqual([]);
  expect(found.filter((value) => value === -1).length).toBeLessThan(5000);
  expect(numbers.filter((i) => cache.get(mix(1, i), mix(3, i)) !== -1)).toEqual([]);
});

test("a piece of work that another thread is at comes last", () => {
  const cache = new SharedCache();
  const done = [];
  cache.shareOut(7, [1], () => {
    cache.shareOut(7, [0, 1, 2], (piece) => !done.push(piece));
    return false;
  });
  cache.shareOut(7, [0, 1, 2], (piece) => !done.push(piece));
  expect(done).toEqual([0, 2, 1, 0, 1, 2]);
});
