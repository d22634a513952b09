import { expect, test } from "vitest";
import pig from "../pig.ts";
import { completeGame } from "./complete.ts";

test("a search pauses often in a game that consists of small cycles", () => {
  const { search, boards } = completeGame(pig).create({ goal: 30, players: 2 });
  const pauses = [...search.solve(boards.start({ goal: 30, players: 2 }))];
  // Each pair of banked scores is a cycle.
  expect(pauses.length).toBeGreaterThan(300);
});
