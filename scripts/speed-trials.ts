// How often the gate is right about speed, with a busy loop on another core.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import type { BenchResult } from "../harness/index.ts";
import { CLI, median, node, scratch, withBusyLoop } from "./timed-commands.ts";
import { searchingBot } from "./trial-bots.ts";

const writeBot = (passes: number) => writeFileSync(join(scratch, "bot.mjs"), searchingBot(passes));

async function trialsOf(what: string, passes: number, expected: string, trials: number): Promise<boolean> {
  writeBot(passes);
  const seconds: number[] = [];
  let right = 0;
  for (let trial = 1; trial <= trials; trial++) {
    const finished = await node(
      [CLI, "bench", "--against", "baseline", "--check", "speed", "--no-out", "--json"],
      [0, 1],
    );
    const [{ verdict, ratio }] = (JSON.parse(finished.stdout) as BenchResult).results;
    console.error(`${what}, trial ${trial}: ${verdict}, ${ratio}×`);
    right += Number(verdict === expected);
    seconds.push(finished.seconds);
  }
  const times = `in a median of ${fixed(median(seconds), 1)} s and at most ${fixed(Math.max(...seconds), 1)} s`;
  console.log(`${what}: ${expected} in ${right} of ${trials} trials, ${times}.`);
  return trials - right <= trials / (expected === "ok" ? 40 : 20);
}

export async function speedTrials(trials: number): Promise<boolean> {
  writeBot(4);
  await node([CLI, "bench", "./bot.mjs", "--save", "baseline"]);
  const results = [
    await withBusyLoop(() => trialsOf("Unchanged, beside a busy loop", 4, "ok", 2 * trials)),
    await withBusyLoop(() => trialsOf("25% slower, beside a busy loop", 5, "slower", trials)),
  ];
  return results.every(Boolean);
}
