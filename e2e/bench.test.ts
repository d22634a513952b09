import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { OWN_PROCESS, ROOT, test, ticketBot } from "./sandbox.ts";

// No test here depends on a close timing: a threshold of 10000% passes anything, and the slow bot sleeps.
const SMALL = "--boards 4 --n 10";
// A match against the saved code is short, so a second worker would spend its time warming up.
const LENIENT = "--threshold 10000% --time-limit 1ms --workers 1";
const LARGER_END = ticketBot('if (tickets[from] < tickets[to - 1]) return "R1"');

test("a list of sizes gives a row for each strategy and size", async ({ box }) => {
  const { results } = await box.json("bench greedy solver --n 10,50 --boards 3 --time-limit 1ms --out out");
  expect(box.csv("out/bench.csv").map(({ strategy, n, games }) => [strategy, n, games].join())).toEqual([
    "greedy,10,6",
    "solver,10,3",
    "greedy,50,6",
    "solver,50,3",
  ]);
  for (const row of results)
    expect(row.median_us > 0 && row.p99_us >= row.median_us && row.mean_high_us >= row.mean_us).toBe(true);
  expect(results.map(({ first_pass_us }) => first_pass_us > 0)).toEqual([true, false, true, false]);
  expect(results.map(({ mean_regret }) => mean_regret === null)).toEqual([false, true, false, true]);
});

test("the baseline keeps the code and its data, and catches a slower, a weaker and a broken version", async ({
  box,
}) => {
  const reading = `import { readFileSync } from "node:fs"; readFileSync(new URL("../book.txt", import.meta.url));\n${LARGER_END}`;
  box.write("book.txt", "data");
  box.write("src/bot.js", reading);
  await box.json(`bench ./src/bot.js ${SMALL} --time-limit 1ms --save base`);
  await box.refuses(`bench ./src/bot.js --save base`, /holds a baseline already/);
  await box.shell("rm book.txt");

  box.write(
    "src/bot.js",
    LARGER_END.replace("if (", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2); if ("),
  );
  const slower = await box.inProcess("bench --against base --time-limit 60s");
  expect([slower.code, slower.stdout]).toEqual([
    1,
    expect.stringMatching(
      /^Failed: bot is slower.*it takes [\d,.]+× its old time \(99% interval [\d,.]+ to [\d,.]+\)/s,
    ),
  ]);

  box.write("src/bot.js", ticketBot('if (tickets[from] > tickets[to - 1]) return "R1"'));
  expect((await box.json(`bench --against base ${LENIENT}`, { code: 1 })).results).toMatchObject([
    { verdict: "weaker" },
  ]);

  for (const [move, problem] of [
    ['throw new Error("oops")', /crash.*oops/],
    ["for (;;);", /timeout/],
  ]) {
    box.write("src/bot.js", ticketBot(move));
    expect(
      (await box.json("bench --against base --move-time 300ms", { code: 1, ...OWN_PROCESS })).results,
    ).toMatchObject([{ verdict: "failed", mean_us: null, problem: expect.stringMatching(problem) }]);
  }
});

test("a random bot is not failed for other luck, and an asynchronous one is awaited", async ({ box }) => {
  const bot = (draws) =>
    ticketBot(
      `${"random();".repeat(draws)} const side = random() < 0.5 ? "L1" : "R1"; return ${draws > 0 ? "Promise.resolve(side)" : "new Promise((done) => setTimeout(done, 2, side))"}`,
    );
  box.write("bot.js", bot(0));
  const { results } = await box.json("bench ./bot.js --boards 12 --n 4 --time-limit 1ms --save base");
  expect(results[0].median_us).toBeGreaterThan(1500);
  box.write("bot.js", bot(9));
  await box.json("bench ./bot.js --boards 12 --n 4 --time-limit 1ms --save base --force");
  const regrets = [];
  for (const draws of [1, 2, 3]) {
    box.write("bot.js", bot(draws));
    const [{ mean_regret, old_mean_regret }] = (await box.json(`bench --against base ${LENIENT}`)).results;
    regrets.push(mean_regret - old_mean_regret);
  }
  expect(Math.max(...regrets)).toBeGreaterThan(0);
});

test("strength is judged in a match against the saved code, and lost perfection at once", async ({ box }) => {
  box.bring("weights.ts");
  const [better, worse] = ["bot=./weights.ts:opp=0.7,next=0.6", "bot=./weights.ts:opp=0.8,next=0.4"];
  // On these ten boards the worse one happens to lead.
  await box.json("run --boards 10 --seed 14 --out few");
  await box.json(`bench ${worse} perfect=optimal ${LENIENT} --boards-file few/boards.csv --save worse`);
  await box.json(`bench ${better} ${LENIENT} --boards 10 --save better`);
  expect(
    (
      await box.json(`bench ${better} perfect=noisy:p=0.02 --against worse --threshold 10000% --time-limit 60s`, {
        code: 1,
      })
    ).results,
  ).toMatchObject([{ verdict: "ok" }, { verdict: "weaker", problem: expect.stringMatching(/no mistakes before/) }]);
  expect((await box.json(`bench ${worse} --against better ${LENIENT}`, { code: 1 })).results).toMatchObject([
    { verdict: "weaker", problem: expect.stringMatching(/^it has -\d+ Elo against the old code/) },
  ]);
  expect(
    (await box.json(`bench ${worse} --against better --strength-time 1ms ${LENIENT}`, { code: 1 })).results,
  ).toMatchObject([{ verdict: "failed", speed: "ok", problem: expect.stringMatching(/raise --strength-time/) }]);
});

test.for([
  ["crashes", { setUp: 'readFileSync(process.cwd() + "/nee" + "ded");' }],
  ["cannot be loaded", { top: 'readFileSync(process.cwd() + "/nee" + "ded");' }],
])("a baseline whose code %s fails the gate", async ([, { top = "", setUp }], { box }) => {
  box.write("needed", "");
  box.write("bot.js", ticketBot("", { top: `import { readFileSync } from "node:fs"; ${top}`, setUp }));
  await box.json(`bench ./bot.js ${SMALL} --time-limit 1ms --save base`);
  await box.shell("rm needed");
  box.write("bot.js", ticketBot(""));
  expect((await box.json("bench --against base", { code: 1 })).results).toMatchObject([
    { verdict: "failed", problem: expect.stringMatching(/the old version does not play.*ENOENT/) },
  ]);
});

test("slower thinking is caught, though a cache hides it from warm games", async ({ box }) => {
  const thinking = (ms) =>
    ticketBot("", {
      top: "let thought;",
      setUp: `thought ??= Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});`,
    });
  box.write("bot.js", thinking(110));
  expect((await box.inProcess(`bench ./bot.js ${SMALL} --time-limit 1ms --save base`)).stdout).toMatch(
    /bot keeps its work from game to game/,
  );
  box.write("bot.js", thinking(550));
  const [row] = (await box.json("bench --against base --threshold 100% --time-limit 60s", { code: 1 })).results;
  expect([row.verdict, row.first_ratio_low > 2, row.first_pass_us > 550_000 / 8]).toEqual(["slower", true, true]);
});

test("a program is compared by stored times, and entrants on one side only are named", async ({ box }) => {
  const program = "p|q=cmd:while read -r word rest; do [ $word = move ] && echo L1 || echo ready; done";
  await box.json(["bench", program, "random", ...`${SMALL} --time-limit 1ms --save base`.split(" ")]);
  const { code, stdout } = await box.turneu([
    "bench",
    program,
    "greedy",
    ...`--against base ${LENIENT} --markdown`.split(" "),
  ]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Failed: greedy may have been renamed/);
  expect(stdout).toMatch(/\n\| strategy \| before \|.*\n\| --- .*\n\| p\\\|q \|/);
  for (const sentence of [
    "greedy is not in the baseline",
    "random is in the baseline, but was not measured",
    "weaker evidence",
  ])
    expect(stdout).toContain(sentence);
});

test("a failed benchmark or a full disk leaves the old baseline, and a folder is tried before the timing", async ({
  box,
}) => {
  const save = `${SMALL} --time-limit 1ms --save base --force`;
  await box.json(`bench greedy ${save}`);
  const files = async () => (await box.shell("find base -type f | sort | xargs md5sum")).stdout;
  const before = await files();
  expect(await box.json(`bench ${box.write("bot.js", ticketBot("throw 1"))} ${save}`, { code: 1 })).toMatchObject({
    out: null,
  });
  box.write("base/bench.csv.draft/in-the-way", "");
  const blocked = await box.turneu(`bench random ${save}`);
  expect([blocked.code, blocked.stdout]).toEqual([3, expect.stringContaining("time/game")]);
  await box.shell(
    `rm -r base/bench.csv.draft; for f in base/inputs/*; do grep -q $(basename $f) base/baseline.json || rm $f; done`,
  );
  expect(await files()).toBe(before);
  await box.refuses(`bench greedy --out ${box.write("file", "")}/out`, /^turneu: cannot make the folder/);
});

test("a baseline that cannot be used is refused with the cause", async ({ box }) => {
  await box.refuses("bench --against base", /no baseline at base\/baseline.json/);
  await box.json(`bench greedy ${SMALL} --time-limit 1ms --save base`);
  await box.refuses(
    "bench --against base --n 11",
    /boards differ from the baseline's, which was saved with --boards 4 --n 10/,
  );
  await box.refuses("bench optimal --against base", /has greedy and not optimal/);
  const saved = box.read("base/baseline.json");
  box.write(`base/inputs/${box.list("base/inputs")[0]}`, "// edited");
  await box.refuses("bench --against base", /inputs\/\w+.mjs is damaged/);
  box.write("base/baseline.json", saved.replace('"format_version": 1', '"format_version": 99'));
  await box.refuses("bench --against base", /format version 99, newer/);
  box.write("base/baseline.json", saved.slice(0, 200));
  await box.refuses("bench --against base", /baseline.json is damaged/);
});

// Release 0.1.0 saved it. Its copy of the game has rules(), where today's games have create().
test("a solver in a baseline of format 1 is timed beside today's", async ({ box }) => {
  cpSync(join(ROOT, "e2e/fixtures/format-1/solver-baseline"), box.path("base"), { recursive: true });
  const { results } = await box.json(`bench --against base ${LENIENT}`);
  expect(results).toMatchObject([{ strategy: "solver", method: "side-by-side", problem: null }]);
  expect(results[0].old_mean_us).toBeGreaterThan(0);
  expect(results[0].ratio).toBeGreaterThan(0);
});

test("the CI recipe in the docs passes a harmless change and fails a harmful one", async ({ box, need }) => {
  need("git");
  const recipe = /## In CI[\s\S]*?```sh\n([\s\S]*?)```/
    .exec(readFileSync(join(ROOT, "docs/bench.md"), "utf8"))[1]
    .replaceAll("npx turneu", "turneu");
  const commit = "git add bot.ts; git -c user.name=test -c user.email=test@example.invalid commit -qm change";
  box.write("bot.ts", LARGER_END);
  await box.shell(`git init -q; ${commit}; git update-ref refs/remotes/origin/main HEAD`);
  // Only the timing is made short and its verdict lenient, since this test shares its machine with others.
  const quick = recipe.replace("--against", `${LENIENT} --against`);
  const check = () =>
    box.shell(`${commit}\n${quick}`, {
      env: { GITHUB_STEP_SUMMARY: "summary.md" },
    });
  box.write("bot.ts", `// A comment.\n${LARGER_END}`);
  expect(await check()).toMatchObject({ code: 0 });
  box.write("bot.ts", ticketBot(""));
  expect(await check()).toMatchObject({ code: 1 });
  expect(box.read("summary.md")).toContain("Failed: bot plays worse");
});
