// How often the gate is right about strength.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import type { BenchResult } from "../harness/commands/bench/bench.ts";
import { gridOf, terminalGrid } from "../harness/present/grid.ts";
import { CLI, node, scratch, tournament } from "./timed-commands.ts";
import { slippingBot } from "./trial-bots.ts";

const CHANGES = [
  { code: "different, equally strong", slips: 0.1, expected: "ok" },
  { code: "weaker", slips: 0.117, expected: "weaker" },
];

/** Prints how often the gate gives the expected verdict, and returns whether it erred at most once in twenty. */
export async function strengthTrials(trials: number): Promise<boolean> {
  writeFileSync(join(scratch, "slips.mjs"), slippingBot(0.1));
  const quick = ["--time-limit", "1ms"];
  await node([CLI, "bench", "bot=./slips.mjs", "--save", "strength", ...quick]);
  const rows = [];
  for (const change of CHANGES) {
    const long = await tournament([`./slips.mjs:salt=1,slips=${change.slips}`, "./slips.mjs", "--boards", "200000"]);
    const changed = long.leaderboard.find(({ strategy }) => String(strategy).includes("salt"));
    const saved = long.leaderboard.find((row) => row !== changed);
    let right = 0;
    for (let salt = 1; salt <= trials; salt++) {
      const spec = `bot=./slips.mjs:salt=${salt},slips=${change.slips}`;
      const { stdout } = await node(
        [CLI, "bench", spec, "--against", "strength", "--check", "strength", "--no-out", "--json"],
        [0, 1],
      );
      const [{ verdict }] = (JSON.parse(stdout) as BenchResult).results;
      console.error(`${change.code}, trial ${salt}: ${verdict}`);
      right += Number(verdict === change.expected);
    }
    rows.push({ ...change, right, elo: Number(changed?.elo) - Number(saved?.elo) });
  }
  const table = gridOf(rows, [
    { title: "code", text: true, cell: ({ code }) => code },
    { title: "Elo on 200,000 boards", cell: ({ elo }) => fixed(elo, 1) },
    { title: "right", cell: ({ right }) => `${right} of ${trials}` },
  ]);
  console.log(`${terminalGrid(table)}\n`);
  return rows.every(({ right }) => trials - right <= trials / 20);
}
