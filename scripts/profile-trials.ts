// How often the gate names the function that has become slower.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import { slowerFunctions } from "../harness/commands/bench/slower-functions.ts";
import { openStopwatch } from "../harness/commands/bench/stopwatch.ts";
import { SubjectGames } from "../harness/commands/bench/subject-games.ts";
import { chooseSubjects } from "../harness/commands/bench/subjects.ts";
import { gridOf, terminalGrid } from "../harness/present/grid.ts";
import { readBenchRequest } from "../harness/session/requests/bench.ts";
import { withWorkspace } from "../harness/session/workspace.ts";
import { median, scratch } from "./timed-commands.ts";

/**
 * How often each function is called in a move, and how many steps of hashing it takes in a call. `mix` and `weigh`
 * are small enough for V8 to inline them.
 */
const FUNCTIONS = {
  mix: { file: "lib/hash.mjs", calls: 400, steps: 6 },
  weigh: { file: "lib/score.mjs", calls: 200, steps: 12 },
  evaluate: { file: "lib/score.mjs", calls: 200, steps: 36 },
  order: { file: "search.mjs", calls: 10, steps: 400 },
  search: { file: "search.mjs", calls: 10, steps: 600 },
  "(anonymous)": { file: "bot.mjs", calls: 1, steps: 2000 },
};
type Name = keyof typeof FUNCTIONS;
const NAMES = Object.keys(FUNCTIONS) as Name[];
const ALL_STEPS = Object.values(FUNCTIONS).reduce((sum, { calls, steps }) => sum + calls * steps, 0);
const SLOWDOWN = 0.2;

/** Writes the bot into a folder, with more steps in one function if that is named, and returns its main file. */
function writeBot(folder: string, slowed?: Name): string {
  const work = (name: Name) => {
    const { calls, steps } = FUNCTIONS[name];
    const extra = name === slowed ? Math.round((SLOWDOWN * ALL_STEPS) / calls) : 0;
    return `for (let i = 0; i < ${steps + extra}; i++) h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d) ^ i;`;
  };
  const files = {
    "lib/hash.mjs": `export function mix(h) { ${work("mix")} return h; }`,
    "lib/score.mjs": `import { mix } from "./hash.mjs";
      const weigh = (h) => { ${work("weigh")} return mix(h); };
      export function evaluate(h) { ${work("evaluate")} return mix(weigh(h)); }`,
    "search.mjs": `import { evaluate } from "./lib/score.mjs";
      function order(h) { ${work("order")} return h; }
      export function search(h) {
        ${work("search")}
        for (let leaf = 0; leaf < 20; leaf++) h = evaluate(h);
        return order(h);
      }`,
    "bot.mjs": `import { search } from "./search.mjs";
      export default {
        game: "tickets",
        start: () => ({ from, to }) => {
          let h = from * 31 + to;
          ${work("(anonymous)")}
          for (let root = 0; root < 10; root++) h = search(h);
          globalThis.lastHash = h;
          return "L1";
        },
      };`,
  };
  for (const [file, source] of Object.entries(files)) {
    const path = join(scratch, folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, slowed ? `// All the lines have moved.\n${source}` : source);
  }
  return join(scratch, folder, "bot.mjs");
}

/** The least time of several for ten boards, which shows how large the planted slowdown really is. */
async function bestMs(played: SubjectGames): Promise<number> {
  const stopwatch = openStopwatch(played, "alone");
  const times = [];
  for (let pass = 0; pass < 8; pass++) times.push((await stopwatch.time(0, 10)).flat().reduce((sum, ms) => sum + ms));
  await stopwatch.close();
  return Math.min(...times);
}

function trial(slowed: Name) {
  return withWorkspace({}, async (workspace) => {
    const entrants = [`now=${writeBot("now", slowed)}`, `old=${writeBot("old")}`];
    const { sets, specs } = await readBenchRequest({ entrants }, workspace);
    const subjects = await chooseSubjects(sets[0], specs);
    const [now, old] = await Promise.all(subjects.map((subject) => SubjectGames.of(subject, sets[0])));
    const began = performance.now();
    const listed = await slowerFunctions(now, old);
    const seconds = (performance.now() - began) / 1000;
    const isFirst = listed[0]?.name === slowed && listed[0].file === FUNCTIONS[slowed].file;
    return { slowed, listed, isFirst, seconds, ratio: (await bestMs(now)) / (await bestMs(old)) };
  });
}

/** Prints how often the function that was made slower is listed first, and returns whether that is nine times in ten. */
export async function profileTrials(trials: number): Promise<boolean> {
  const results: Awaited<ReturnType<typeof trial>>[] = [];
  for (let i = 0; i < trials; i++) {
    const result = await trial(NAMES[i % NAMES.length]);
    const listed = result.listed.map(({ name, old_us, new_us }) => `${name} +${fixed(new_us - old_us, 0)} µs`);
    console.error(`slower ${result.slowed}, trial ${i + 1}: ${listed.join(", ") || "nothing is listed"}`);
    results.push(result);
  }
  const first = results.filter(({ isFirst }) => isFirst).length;
  const table = gridOf(
    [results],
    [
      { title: "code", text: true, cell: () => "one function is slower" },
      { title: "median ratio", cell: (all) => fixed(median(all.map(({ ratio }) => ratio)), 2) },
      { title: "listed first", cell: () => `${first} of ${trials}` },
      { title: "median time", cell: (all) => `${fixed(median(all.map(({ seconds }) => seconds)), 1)} s` },
    ],
  );
  console.log(`${terminalGrid(table)}\n`);
  return first >= 0.9 * trials;
}
