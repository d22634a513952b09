import { expect, test } from "vitest";
import { gamesOn } from "./lineup.ts";
import { gauntletAtTables, roundRobinAtTables } from "./table-lineups.ts";

const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test.for([
  [3, 3],
  [4, 3],
  [5, 4],
  [7, 3],
  [9, 8],
  [20, 4],
  [50, 8],
])("%i entrants at %i seats have each seat, and meet each other, about equally often", ([entrants, seats]) => {
  const lineup = roundRobinAtTables(entrants, seats, 1);
  expect(lineup.games.length).toBeLessThan(entrants + seats);
  const [sat, met] = [new Map(), new Map()];
  const count = (map, key) => map.set(key, (map.get(key) ?? 0) + 1);
  for (let board = 1; board <= 100; board++) {
    const seatings = gamesOn(lineup, board);
    expect(new Set(seatings.flatMap((seating) => seating.map((entrant, seat) => `${entrant} ${seat}`))).size).toBe(
      entrants * seats,
    );
    for (const seating of seatings) {
      expect(new Set(seating).size).toBe(seats);
      for (const [seat, a] of seating.entries()) {
        count(sat, `${a} ${seat}`);
        for (const b of seating) if (a < b) count(met, `${a} ${b}`);
      }
    }
  }
  const meetings = [...met.values()].map((games) => games / seats);
  expect(spread([...sat.values()])).toBeLessThanOrEqual(3);
  expect(meetings).toHaveLength((entrants * (entrants - 1)) / 2);
  expect(spread(meetings)).toBeLessThanOrEqual(7);
});

test("in a gauntlet the first entrant sits at every table, and another seed gives other tables", () => {
  const [one, other] = [1, 2].map((seed) => gamesOn(gauntletAtTables(8, 3, seed), 1));
  expect(one.filter((seating) => !seating.includes(0))).toEqual([]);
  expect(new Set(one.flat()).size).toBe(8);
  expect(one).not.toEqual(other);
});
