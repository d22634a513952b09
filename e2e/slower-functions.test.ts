import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { slowerFunctions } from "../dist/harness/commands/bench/slower-functions.js";
import { SubjectGames } from "../dist/harness/commands/bench/subject-games.js";
import { chooseSubjects } from "../dist/harness/commands/bench/subjects.js";
import { freeze } from "../dist/harness/session/freeze.js";
import { readBenchRequest } from "../dist/harness/session/requests/bench.js";
import { withWorkspace } from "../dist/harness/session/workspace.js";

const root = mkdtempSync(join(tmpdir(), "turneu-profile-"));
afterAll(() => rmSync(root, { recursive: true }));

type Files = Record<string, string>;

function write(files: Files): string {
  const folder = mkdtempSync(join(root, "bot-"));
  for (const [file, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), source);
  }
  return join(folder, "bot.ts");
}

/** The old version lies in another folder, and is frozen as in a baseline. */
function compare(nowFiles: Files, oldFiles: Files) {
  return withWorkspace({}, async (workspace) => {
    const entrants = [`now=${write(nowFiles)}`, `old=${write(oldFiles)}`];
    const { sets, specs } = await readBenchRequest({ entrants, boards: "3" }, workspace);
    const [subject, oldSubject] = await chooseSubjects(sets[0], specs);
    const frozen = { ...oldSubject, source: freeze(oldSubject.source, [], workspace.assets) };
    const [now, old] = await Promise.all([subject, frozen].map((each) => SubjectGames.of(each, sets[0])));
    expect([now.problem, old.problem]).toEqual([undefined, undefined]);
    const listed = await slowerFunctions(now, old);
    return { listed, problems: [now.problem, old.problem] };
  });
}

const hashing = (steps: number) => `for (let i = 0; i < ${steps}; i++) h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);`;

// On an overloaded machine the growth may be lost in the noise, and then nothing is listed.
test("a small function that became slower comes first, with its own name, file and line", { retry: 2 }, async () => {
  // Both files have a `mix`, so the bundler renames the second.
  const bot = (steps: number, heading: string) => ({
    "first.ts": `export function mix(h: number) { ${hashing(20)} return h; }`,
    "my lib/hash.ts": `${heading}export function mix(h: number) { ${hashing(steps)} return h; }`,
    "bot.ts": `import { mix as first } from "./first.ts";
      import { mix } from "./my lib/hash.ts";
      export default { start: () => ({ from }) => {
        let h = from + 1;
        for (let i = 0; i < 500; i++) h = mix(first(h));
        globalThis.lastHash = h;
        return "L1";
      } };`,
  });
  const { listed } = await compare(bot(100, "type Moved = 1;\n\n"), bot(10, ""));
  expect(listed[0]).toMatchObject({ name: "mix", file: "my lib/hash.ts", line: 3 });
  expect(listed[0].old_us).toBeGreaterThan(0);
});

test("a bot that fails only under the profiler gets an empty list, and keeps its verdict", async () => {
  const bot = {
    "bot.ts": `let games = 0;
      export default { start() {
        if (++games > 20) throw new Error("worn out");
        return () => "L1";
      } };`,
  };
  expect(await compare(bot, bot)).toEqual({ listed: [], problems: [undefined, undefined] });
});
