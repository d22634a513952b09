import { writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { Piscina } from "piscina";
import { between, seededRandom } from "../../games/random.ts";
import { FAMILIES } from "../../games/tickets/families.ts";
import { textbookValues } from "./textbook.ts";

/** The harness that one would write first: a task per game, the textbook solver, CSV at the end, no regret. */
interface Task {
  board: number;
  tickets: number[];
  k: number;
  players: string[];
}

export default function playGame({ board, tickets, k, players }: Task): (string | number)[] {
  const random = seededRandom(board);
  const values = players.includes("optimal") ? textbookValues(tickets, k) : undefined;
  const scores = [0, 0];
  for (let from = 0, to = tickets.length, seat = 0; from < to; seat = 1 - seat) {
    const player = players[seat];
    let best = { worth: -Infinity, gain: 0, from, to };
    const chosen = between(random, 1, 2 * Math.min(k, to - from));
    for (let count = 1, left = 0, right = 0; count <= Math.min(k, to - from); count++) {
      left += tickets[from + count - 1];
      right += tickets[to - count];
      for (let side = 0; side < 2; side++) {
        const gain = side === 0 ? left : right;
        const nextFrom = side === 0 ? from + count : from;
        const nextTo = side === 0 ? to : to - count;
        let worth = gain;
        if (player === "random") worth = Number(2 * count - side === chosen);
        else if (player === "optimal" && values) worth -= values[nextFrom * 101 + nextTo];
        if (worth > best.worth) best = { worth, gain, from: nextFrom, to: nextTo };
      }
    }
    scores[seat] += best.gain;
    ({ from, to } = best);
  }
  return [board, tickets.length, k, ...players, ...scores];
}

/** Games per second once its workers are up and warm, so that a sample does it justice. */
export async function plainRate(boards: number, file: string, concurrentTasksPerWorker: number): Promise<number> {
  const pool = new Piscina({ filename: import.meta.url, minThreads: 2, maxThreads: 2, concurrentTasksPerWorker });
  const names = ["random", "greedy", "optimal"];
  const seatings = names.flatMap((first) =>
    names.filter((second) => second !== first).map((second) => [first, second]),
  );
  async function play(count: number): Promise<void> {
    const rows: unknown[] = [];
    let next = 0;
    const lane = async () => {
      for (let board = next++; board < count; board = next++) {
        const random = seededRandom(1, board);
        const k = between(random, 1, 10);
        const tickets = FAMILIES.full.make(random, 100, k);
        rows.push(...(await Promise.all(seatings.map((players) => pool.run({ board, tickets, k, players })))));
      }
    };
    await Promise.all(Array.from({ length: 4 }, lane));
    writeFileSync(file, stringify(rows));
  }
  await play(500);
  const began = performance.now();
  await play(boards);
  const seconds = (performance.now() - began) / 1000;
  await pool.destroy();
  return (boards * seatings.length) / seconds;
}
