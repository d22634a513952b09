// Trials on made-up git histories: `bisect` with a planted regression, and a harmless rename in a slow bot.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import type { BisectResult } from "../harness/index.ts";
import { CLI, median, node, scratch, timed, withBusyLoop } from "./timed-commands.ts";
import { searchingBot, slippingBot } from "./trial-bots.ts";

const COMMITS = 32;
const FOLDER = join(scratch, "history");
const BOT = join(FOLDER, "bot.mjs");

const git = (...args: string[]) =>
  timed("git", ["-C", FOLDER, "-c", "user.name=trial", "-c", "user.email=trial@example.invalid", ...args]);

async function commitEach(sources: string[]): Promise<void> {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  await git("init", "--quiet");
  for (const [number, source] of sources.entries()) {
    writeFileSync(BOT, `${source}\nexport const version = ${number};\n`);
    await git("add", "bot.mjs");
    await git("commit", "--quiet", "--message", String(number));
  }
}

async function plantedTrials(what: string, trials: number, [fine, worse]: string[]): Promise<boolean> {
  const seconds: number[] = [];
  let right = 0;
  for (let trial = 1; trial <= trials; trial++) {
    const culprit = 1 + ((13 * trial) % COMMITS);
    await commitEach(Array.from({ length: COMMITS + 1 }, (_, number) => (number < culprit ? fine : worse)));
    const args = ["bisect", BOT, "--good", `HEAD~${COMMITS}`, "--seed", String(trial), "--json"];
    const finished = await withBusyLoop(() => node([CLI, ...args], [0, 1]));
    const { verdict, subject } = JSON.parse(finished.stdout) as BisectResult;
    console.error(
      `${what}, trial ${trial}: ${verdict} at ${subject}, planted at ${culprit}, ${fixed(finished.seconds)} s`,
    );
    right += Number(subject === String(culprit));
    seconds.push(finished.seconds);
  }
  console.log(`bisect found ${what} in ${right} of ${trials} trials, in a median of ${fixed(median(seconds))} s.`);
  return trials - right <= trials / 20;
}

export const slowdownBisection = (trials: number) =>
  plantedTrials("a slowdown of 20%", trials, [searchingBot(5), searchingBot(6)]);
export const lossBisection = (trials: number) =>
  plantedTrials("a loss of 30 Elo", trials, [slippingBot(0.1), slippingBot(0.128)]);

/** It waits instead of computing, so the trial does not depend on the machine. */
const slowBot = (name: string) => `export default {
  game: "tickets",
  start({ tickets }) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    return ({ from, to }) => {
      const ${name} = tickets[from] - tickets[to - 1];
      return ${name} > 0 ? "L1" : "R1";
    };
  },
};`;

export async function renameTrial(): Promise<boolean> {
  await commitEach([slowBot("lead")]);
  writeFileSync(BOT, `${slowBot("advantage")}\nexport const version = 0;\n`);
  const { code, seconds } = await node([CLI, "bench", BOT, "--against", "git:HEAD", "--no-out"], [0, 1]);
  console.log(`A rename in a bot that takes 1 s a game ${code === 0 ? "passed" : "failed"} after ${fixed(seconds)} s.`);
  return code === 0;
}
