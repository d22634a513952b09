import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Bench } from "tinybench";
import { seededRandom } from "../../games/random.ts";
import { FAMILIES } from "../../games/tickets/families.ts";
import { solve } from "../../games/tickets/index.ts";
import { has, interleaved, scratch, timed } from "../timed-commands.ts";
import { atLeast, type Figure, notMeasured, round } from "./figure.ts";
import { textbookValues } from "./textbook.ts";

const boards = Array.from({ length: 100 }, (_, i) => ({
  k: i + 1,
  tickets: FAMILIES.full.make(seededRandom(1, i), 100, i + 1),
}));
const total = boards.reduce((sum, board) => sum + solve(board).value, 0);

async function microseconds(valueOfBoard: (board: (typeof boards)[number]) => number): Promise<number> {
  const bench = new Bench({ time: 300, iterations: 5, warmupTime: 100, warmupIterations: 2, throws: true });
  bench.add(
    "all",
    () =>
      assert.equal(
        boards.reduce((sum, board) => sum + valueOfBoard(board), 0),
        total,
      ),
    { async: false },
  );
  const [{ result }] = await bench.run();
  assert(result.state === "completed");
  return (1000 * result.latency.p50) / boards.length;
}

export default async function solver(): Promise<Figure[]> {
  const ours = () => microseconds((board) => solve(board).value);
  const [fast, plain] = await interleaved(5, ours, () =>
    microseconds(({ tickets, k }) => textbookValues(tickets, k)[100]),
  );
  const figures = [atLeast("solve, against JavaScript", `${round(fast)} µs`, `${round(plain)} µs`, plain / fast, 150)];
  if (!has("g++")) return [...figures, notMeasured("solve, against C++", "g++")];

  writeFileSync(join(scratch, "boards.txt"), boards.map(({ k, tickets }) => [k, ...tickets].join(" ")).join("\n"));
  await timed("g++", [
    "-O3",
    "-march=native",
    "-o",
    "textbook",
    fileURLToPath(new URL("./textbook.cpp", import.meta.url)),
  ]);
  const [again, native] = await interleaved(5, ours, async () => {
    const [us, sum] = (await timed(join(scratch, "textbook"), ["boards.txt"])).stdout.split(" ").map(Number);
    assert.equal(sum, total);
    return us;
  });
  return [...figures, atLeast("solve, against C++", `${round(again)} µs`, `${round(native)} µs`, native / again, 5)];
}
