import { expect, test } from "vitest";
import greedy from "../../strategies/tickets/greedy.ts";
import { seededRandom } from "../random.ts";
import { parseFamily } from "./families.ts";
import { checkMove } from "./move.ts";
import { ValueTable } from "./solver.ts";

const boards = (family, n, k) => Array.from({ length: 200 }, (_, i) => parseFamily(family)(seededRandom(1, i), n, k));

test.each([
  ["full", -32768, 32767],
  ["positive", 1, 32767],
  ["negative", -32768, -1],
  ["ties", -2, 2],
  ["extremes", -32768, 32767],
  ["−5..7", -5, 7],
])("%s spans %i to %i", (family, low, high) => {
  const values = boards(family, 100, 3).flat();
  for (const gap of [Math.min(...values) - low, high - Math.max(...values)]) {
    expect(gap).toBeGreaterThanOrEqual(0);
    expect(gap).toBeLessThan((high - low) / 1000);
  }
});

test("traps catch greedy's first move far more often than ordinary boards", () => {
  const caught = (family) =>
    boards(family, 12, 3).filter((tickets) => {
      const move = greedy.start({ tickets, k: 3 })({ from: 0, to: 12 });
      return new ValueTable(tickets, 3).regret(0, 12, checkMove(move, 3, 12)) > 0;
    }).length;
  expect(caught("traps")).toBeGreaterThan(1.5 * caught("full"));
});
