import { expect, test } from "vitest";
import { gridOf, terminalGrid } from "./grid.ts";

test("a grid in the terminal tells apart long names that differ only in the middle", () => {
  const names = [3, 4].map((depth) => `${"a".repeat(80)}:depth=${depth},${"z".repeat(80)}`);
  const text = terminalGrid(gridOf(names, [{ title: "strategy", text: true, cell: (name) => name }]));
  expect(text).toMatch(/depth=3.*\n.*depth=4/);
});
