import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT, test, ticketBot } from "./sandbox.ts";

// No test here depends on a close timing: a threshold of 10000% passes anything, and the slow bot sleeps.
const SMALL = "--boards 4 --n 10";
const LENIENT = "--threshold 10000% --time-limit 1ms";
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
  const slower = await box.turneu("bench --against base --time-limit 60s");
  expect([slower.code, slower.stdout]).toEqual([
    1,
    expect.stringMatching(/Regression: bot takes [\d,.]+× its old time \(99% interval [\d,.]+ to [\d,.]+\)/),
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
    expect((await box.json("bench --against base --move-time 300ms", { code: 1 })).results).toMatchObject([
      { verdict: "failed", mean_us: null, problem: expect.stringMatching(problem) },
    ]);
  }
});

test("a random bot is not failed for other luck, and an asynchronous one is awaited", async ({ box }) => {
  const bot = (draws) =>
    ticketBot(
      `${"random();".repeat(draws)} const side = random() < 0.5 ? "L1" : "R1"; return new Promise((done) => setTimeout(done, 2, side))`,
    );
  box.write("bot.js", bot(0));
  const { results } = await box.json("bench ./bot.js --boards 12 --n 4 --time-limit 1ms --save base");
  expect(results[0].median_us).toBeGreaterThan(1500);
  const regrets = [];
  for (const draws of [1, 2, 3]) {
    box.write("bot.js", bot(draws));
    regrets.push((await box.json(`bench --against base ${LENIENT}`)).results[0].mean_regret);
  }
  expect(Math.max(...regrets)).toBeGreaterThan(results[0].mean_regret);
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
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\| strategy \| before \|.*\n\| --- .*\n\| p\\\|q \|/);
  for (const sentence of [
    "greedy is not in the baseline",
    "random is in the baseline, but was not measured",
    "weaker evidence",
  ])
    expect(stdout).toContain(sentence);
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

test("the CI recipe in the docs passes a harmless change and fails a harmful one", async ({ box, need }) => {
  need("git");
  const recipe = /## In CI[\s\S]*?```sh\n([\s\S]*?)```/
    .exec(readFileSync(join(ROOT, "docs/bench.md"), "utf8"))[1]
    .replaceAll("npx turneu", "turneu");
  const commit = "git add bot.ts; git -c user.name=test -c user.email=test@example.invalid commit -qm change";
  box.write("bot.ts", LARGER_END);
  await box.shell(`git init -q; ${commit}; git update-ref refs/remotes/origin/main HEAD`);
  // Only the speed verdict is made lenient, since this test shares its machine with others.
  const check = () =>
    box.shell(`${commit}\n${recipe.replace("--against", `${LENIENT} --against`)}`, {
      env: { GITHUB_STEP_SUMMARY: "summary.md" },
    });
  box.write("bot.ts", `// A comment.\n${LARGER_END}`);
  expect(await check()).toMatchObject({ code: 0 });
  box.write("bot.ts", ticketBot(""));
  expect(await check()).toMatchObject({ code: 1 });
  expect(box.read("summary.md")).toContain("Regression: bot plays worse");
});
