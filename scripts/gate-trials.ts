// `npm run gate-trials -- [TRIALS]`: how often `bench --against` is right about strength, and about speed on a quiet
// machine and beside a busy loop. `-- TRIALS strength` leaves speed out.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import type { BenchResult } from "../harness/index.ts";
import { gridOf, terminalGrid } from "../harness/present/grid.ts";
import { strengthTrials } from "./strength-trials.ts";
import { background, CLI, median, node, scratch } from "./timed-commands.ts";

const trials = Number(process.argv[2] ?? 20);

/** Its time goes into a search that it repeats, so five passes take 25% longer than four and play the same. */
function writeBot(passes: number): void {
  const source = `export default {
    game: "tickets",
    start({ tickets, k }) {
      const search = (from, to, depth) => {
        let best = { worth: from === to || depth === 0 ? 0 : -Infinity, side: "left", count: 1 };
        for (let count = 1, left = 0, right = 0; depth > 0 && count <= Math.min(k, to - from); count++) {
          left += tickets[from + count - 1];
          right += tickets[to - count];
          const worths = [left - search(from + count, to, depth - 1).worth, right - search(from, to - count, depth - 1).worth];
          if (worths[0] > best.worth) best = { worth: worths[0], side: "left", count };
          if (worths[1] > best.worth) best = { worth: worths[1], side: "right", count };
        }
        return best;
      };
      return ({ from, to }) => {
        let move;
        for (let pass = 0; pass < ${passes}; pass++) move = search(from, to, 2);
        return move;
      };
    },
  };`;
  writeFileSync(join(scratch, "bot.mjs"), source);
}

const strengthHolds = await strengthTrials(trials);
if (process.argv[3] === "strength") process.exit(strengthHolds ? 0 : 1);

writeBot(4);
await node([CLI, "bench", "./bot.mjs", "--save", "baseline"]);

const rows: { machine: string; code: string; verdicts: string[]; ratios: number[]; seconds: number[] }[] = [];
for (const machine of ["quiet", "busy"]) {
  const noise = machine === "busy" ? background(process.execPath, ["-e", "for (;;);"]) : undefined;
  for (const [code, passes] of [
    ["unchanged", 4],
    ["25% slower", 5],
  ] as const) {
    writeBot(passes);
    const row: (typeof rows)[number] = { machine, code, verdicts: [], ratios: [], seconds: [] };
    for (let trial = 1; trial <= trials; trial++) {
      const { stdout, seconds } = await node([CLI, "bench", "--against", "baseline", "--json"], [0, 1]);
      const [{ verdict, ratio }] = (JSON.parse(stdout) as BenchResult).results;
      console.error(`${machine}, ${code}, trial ${trial}: ${verdict}, ${ratio}×, ${fixed(seconds, 1)} s`);
      row.verdicts.push(String(verdict));
      row.ratios.push(Number(ratio));
      row.seconds.push(seconds);
    }
    rows.push(row);
  }
  noise?.kill();
}

const count = (row: (typeof rows)[number], verdict: string) => row.verdicts.filter((given) => given === verdict).length;
const table = gridOf(rows, [
  { title: "machine", text: true, cell: ({ machine }) => machine },
  { title: "code", text: true, cell: ({ code }) => code },
  ...["ok", "unclear", "slower"].map((title) => ({
    title,
    cell: (row: (typeof rows)[number]) => String(count(row, title)),
  })),
  { title: "median ratio", cell: ({ ratios }) => fixed(median(ratios), 2) },
  { title: "median time", cell: ({ seconds }) => `${fixed(median(seconds), 1)} s` },
  { title: "longest", cell: ({ seconds }) => `${fixed(Math.max(...seconds), 1)} s` },
]);
console.log(terminalGrid(table));
const errors = (row: (typeof rows)[number]) =>
  row.code === "unchanged" ? count(row, "slower") : trials - count(row, "slower");
process.exit(strengthHolds && rows.every((row) => errors(row) <= trials / 20) ? 0 : 1);
