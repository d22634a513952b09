import type { RankBy } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { seededRandom, shuffle } from "../../games/random.ts";
import type { Lineup } from "./batch.ts";

/** After this many boards, the tables come round again. */
export const ROUNDS = 240;

/** Seats each round's tables with those who have met least, so that even the first few rounds are balanced. */
function drawRounds(entrants: number, seats: number, random: Random): number[][] {
  const met = Array.from({ length: entrants }, () => new Array<number>(entrants).fill(0));
  const tablesPlayed = new Array<number>(entrants).fill(0);
  const everyone = [...met.keys()];
  return Array.from({ length: ROUNDS }, () => {
    const waiting = shuffle(random, everyone.slice());
    const order: number[] = [];
    while (waiting.length > 0) {
      const table: number[] = [];
      const familiarity = new Array<number>(entrants).fill(0);
      while (table.length < seats) {
        // The last table is filled up with those who have played least.
        const isFiller = waiting.length === 0;
        const candidates = isFiller
          ? shuffle(
              random,
              everyone.filter((entrant) => !table.includes(entrant)),
            )
          : waiting;
        const cost = (entrant: number) => familiarity[entrant] + (isFiller ? 1e6 * tablesPlayed[entrant] : 0);
        const place = candidates.reduce((best, entrant, i) => (cost(entrant) < cost(candidates[best]) ? i : best), 0);
        const [chosen] = candidates.splice(place, 1);
        for (const entrant of everyone) familiarity[entrant] += met[chosen][entrant];
        table.push(chosen);
      }
      for (const a of table) {
        tablesPlayed[a]++;
        for (const b of table) met[a][b]++;
      }
      // Who sits after whom can matter, so that changes too.
      order.push(...shuffle(random, table));
    }
    return order;
  });
}

/** The games of one table after another, each in every rotation of its seats. They name places in a round's order. */
function rotations(tables: number, seats: number): number[][] {
  return Array.from({ length: tables * seats }, (_, game) =>
    Array.from({ length: seats }, (_, seat) => game - (game % seats) + ((seat + game) % seats)),
  );
}

let last: { key: string; lineup: Lineup } | undefined;

/** Everyone plays on every board. In a gauntlet, the first entrant sits at every table. */
export function tableLineup(entrants: number, seats: number, seed: number, isGauntlet: boolean): Lineup {
  const key = [entrants, seats, seed, isGauntlet].join();
  if (last?.key === key) return last.lineup;
  const random = seededRandom(seed, -2);
  const withFirst = (order: number[]) =>
    order.flatMap((entrant, place) => (place % (seats - 1) === 0 ? [0, entrant + 1] : entrant + 1));
  const orders = isGauntlet
    ? drawRounds(entrants - 1, seats - 1, random).map(withFirst)
    : drawRounds(entrants, seats, random);
  last = { key, lineup: { seatings: rotations(orders[0].length / seats, seats), meetings: [], orders } };
  return last.lineup;
}

/** One entrant in each seat in turn, with `others` after it in their order, as often as it takes. */
export function amongOthers(entrant: number, others: number[], seats: number): number[][] {
  const table = Array.from({ length: seats }, (_, place) =>
    place === 0 ? entrant : others[(place - 1) % others.length],
  );
  return table.map((_, own) => table.map((_, seat) => table[(seat - own + seats) % seats]));
}

/** The first two entrants each take every seat, against the rest. */
export function comparisonLineup(entrants: number, seats: number, by: RankBy): Lineup {
  const others = Array.from({ length: entrants - 2 }, (_, i) => i + 2);
  const [ones, twos] = [0, 1].map((entrant) => amongOthers(entrant, others, seats));
  return { seatings: ones.flatMap((seating, seat) => [seating, twos[seat]]), meetings: [], comparesBy: by };
}
