import { expect, test } from "vitest";
import { costText } from "./cost-text.ts";

test.for([
  [1, "guesses", "1 guess"],
  [1, "ms", "1 ms"],
  [1234, "points", "1,234 points"],
  [0.25, "wins", "0.25 wins"],
  [0.000_034_56, "wins", "0.000035 wins"],
] as const)("a cost of %s %s reads %s", ([cost, unit, text]) => {
  expect(costText(cost, unit)).toBe(text);
});
