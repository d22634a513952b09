import { expect, test } from "vitest";
import { fewestMoves, legalMoves, topDisc } from "./towers.ts";

test("the fewest moves from every position of five discs are those of a breadth-first search", () => {
  const distances = new Map([["33333", 0]]);
  for (const [key, distance] of distances) {
    const pegs = [...key].map(Number);
    expect(fewestMoves(pegs)).toBe(distance);
    for (const { from, to } of legalMoves(pegs)) {
      const next = pegs.with(topDisc(pegs, from), to).join("");
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  expect([distances.size, distances.get("11111")]).toEqual([3 ** 5, 31]);
});
