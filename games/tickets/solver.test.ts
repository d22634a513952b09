import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../random.ts";
import { FAMILIES } from "./families.ts";
import { solve } from "./index.ts";
import { ValueTable } from "./solver.ts";
import { fillTotals, ROW, TABLE_CELLS } from "./totals.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const ticket = fc.oneof(
  fc.integer({ min: -32768, max: 32767 }),
  fc.constantFrom(-32768, 32767),
  fc.integer({ min: -2, max: 2 }),
);

/** Every move with the margin that it leads to, straight from the rules. */
function bruteForce(tickets, k) {
  const counts = Array.from({ length: Math.min(k, tickets.length) }, (_, i) => i + 1);
  const value = (rest) => (rest.length === 0 ? 0 : Math.max(...bruteForce(rest, k).map(({ margin }) => margin)));
  return [
    ...counts.map((count) => ({ take: count, margin: sum(tickets.slice(0, count)) - value(tickets.slice(count)) })),
    ...counts.map((count) => ({ take: -count, margin: sum(tickets.slice(-count)) - value(tickets.slice(0, -count)) })),
  ];
}

test("value, regret and the first best move agree with a brute force for every K", () => {
  fc.assert(
    fc.property(fc.array(ticket, { minLength: 1, maxLength: 8 }), (tickets) => {
      for (let k = 1; k <= tickets.length; k++) {
        const moves = bruteForce(tickets, k);
        const value = Math.max(...moves.map(({ margin }) => margin));
        const table = new ValueTable(tickets, k);
        expect(solve({ tickets, k }).value).toBe(value);
        expect(table.best(0, tickets.length)).toBe(moves.find(({ margin }) => margin === value).take);
        expect(moves.map(({ take }) => table.regret(0, tickets.length, take))).toEqual(
          moves.map(({ margin }) => value - margin),
        );
      }
    }),
  );
});

function disagreements(tickets, k) {
  const cells = new Int32Array(TABLE_CELLS);
  for (let i = 0; i < tickets.length; i++) cells[i + 1] = cells[i] + tickets[i];
  fillTotals(cells, 0, tickets.length, k);
  const table = new ValueTable(tickets, k);
  let count = 0;
  for (let from = 0; from <= tickets.length; from++) {
    for (let to = from; to <= tickets.length; to++) {
      if (table.value(from, to) !== 2 * cells[(to - from + 1) * ROW + from] - (cells[to] - cells[from])) count++;
    }
  }
  return count;
}

test("the SIMD kernel and its twin agree on every position", () => {
  fc.assert(
    fc.property(fc.array(ticket, { minLength: 1, maxLength: 100, size: "max" }), fc.nat(), (tickets, draw) => {
      expect(disagreements(tickets, 1 + (draw % tickets.length))).toBe(0);
    }),
    { numRuns: 400 },
  );
  for (let k = 1; k <= 100; k++) {
    for (const tickets of [FAMILIES.extremes.make(seededRandom(k), 100, k), Array(100).fill(-32768)])
      expect(disagreements(tickets, k)).toBe(0);
  }
});

// From the statements of UVa 10891 and of the AtCoder Educational DP Contest, task L.
test.each([
  [4, [4, -10, -20, 7], 7],
  [4, [1, 2, 3, 4], 10],
  [1, [10, 80, 90, 30], 10],
  [1, [10, 100, 10], -80],
])("K = %i, %j has the published value %i", (k, tickets, value) => {
  expect(solve({ tickets, k }).value).toBe(value);
  expect(solve({ tickets: Int16Array.from(tickets), k }).value).toBe(value);
});

test("a solution outlives later ones, and changes to its tickets", () => {
  const tickets = [-4, 10, 3];
  const solved = solve({ tickets, k: 2 });
  tickets.fill(0);
  for (let i = 0; i < 20; i++) solve({ tickets: Array(100).fill(i), k: 7 });
  expect([solved.value, solved.totals, solved.valueAt(0, 2), solved.bestMove(0, 2)]).toEqual([
    17,
    [13, -4],
    14,
    { side: "right", count: 1 },
  ]);
  expect(solved.line()).toEqual([
    { side: "right", count: 2 },
    { side: "left", count: 1 },
  ]);
  expect(() => solved.bestMove(2, 2)).toThrow(/no playable position/);
});

test.each([
  [[], 1, /N is 0/],
  [Array(101).fill(1), 1, /N is 101/],
  [[1, 2], 3, /K is 3/],
  [[1, 2.5], 1, /ticket 2 is 2.5/],
  [[32768], 1, /ticket 1 is 32768/],
  [[Number.NaN], 1, /ticket 1 is NaN/],
])("a board outside the rules is refused (%#)", (tickets, k, message) => {
  expect(() => solve({ tickets, k })).toThrow(message);
});
