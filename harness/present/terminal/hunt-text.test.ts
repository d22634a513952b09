import { expect, test } from "vitest";
import { differenceFacts, huntText } from "./hunt-text.ts";

const place = { board: {}, seat: null, opponent: null, moves: [], position: "", cost_unit: "litres" };

test("a tiny cost keeps its digits and its unit", () => {
  const mistake = { move: "1", best: "2", regret: 0.00001 };
  expect(huntText({ ...place, found: true, bot: "a", mistake })).toMatch(/Cost +0.00001 litres\n/);
  const difference = { ...place, move: "1", other_move: "2", cost: 0.00001, other_cost: 0 };
  expect(differenceFacts(difference, ["a", "b"])).toContainEqual(["a plays", "1, which costs 0.00001 litres"]);
});
