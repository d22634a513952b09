import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { DESKTOP, PHONE, test } from "./browser.ts";
import { ticketBot } from "./sandbox.ts";

const HOSTILE = '</script><img src onerror|"x"`\x1b[2J';

test("the report sorts, replays and keeps text as text, without a request or an error", async ({ box, browse }) => {
  const bot = box.write("bot.js", ticketBot(`if (k === 1) throw new Error(${JSON.stringify(HOSTILE)})`));
  await box.json([
    "run",
    "greedy",
    "optimal",
    `${HOSTILE}=${bot}`,
    ..."--boards 40 --csv-delimiter ; --csv-bom --out out --report".split(" "),
  ]);
  await browse("out/report.html", DESKTOP, async (page) => {
    expect(await page.textContent("h1")).toMatch(/^optimal wins with/);
    expect(await page.locator("img:not(#position img)").count()).toBe(0);
    const names = () => page.locator("table").first().locator("td.text").allTextContents();
    const shown = HOSTILE.replace("\x1b", "\\x1b");
    expect(await names()).toEqual(["optimal", "greedy", shown]);
    await page.getByRole("button", { name: "regret" }).press("Enter");
    expect(await names()).toEqual(["optimal", "greedy", shown]);
    await page.getByRole("button", { name: "regret" }).press("Enter");
    expect(await names()).toEqual([shown, "greedy", "optimal"]);
    expect(await page.textContent("pre.command")).toMatch(
      /^turneu run greedy optimal '<.*\$'\\x1b'.*--csv-delimiter ';' --csv-bom$/,
    );
  });
});

test("an entrant's name stays in view while its table scrolls sideways on a phone", async ({ box, browse }) => {
  await box.json("run random greedy --boards 12 --out out --report");
  await browse("out/report.html", PHONE, async (page) => {
    const isInView = (locator) =>
      locator.evaluate((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
    const name = page.locator("td.name").first();
    await name.scrollIntoViewIfNeeded();
    await name.evaluate((cell) => cell.closest(".scroll").scrollTo(9999, 0));
    expect(await isInView(name)).toBe(true);
  });
});

test.for([
  ["compare optimal greedy", "The test"],
  ["run noisy:p=0 mcts:rollouts=1..29 --format knockout --n 1..9 --boards 5", "Bracket"],
  ["run --game mastermind --boards 30", "How many guesses"],
  ["bench greedy --n 5,10 --boards 2 --time-limit 1ms", "How cost grows"],
])("the report of `%s` fits a phone", async ([command, heading], { box, browse }) => {
  await box.json(`${command} --out out --report`);
  await browse("out/report.html", PHONE, async (page) => {
    expect(await page.locator("h2").allTextContents()).toContain(heading);
    expect(await page.locator("svg:visible").count()).toBeGreaterThan(0);
  });
});

test("exports agree with games.csv", async ({ box }) => {
  await box.json(["run", "a|<b>=greedy", "random", "noisy", ..."--boards 8 --format knockout --out out".split(" ")]);
  const games = box.csv("out/games.csv", { cast: true });
  const moves = parse((await box.inProcess("export out --format moves")).stdout, { columns: true, cast: true });
  const lines = (await box.inProcess("export out --format jsonl")).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const [i, game] of games.entries()) {
    const own = moves.filter((move) => move.game === game.game);
    expect(own.map(({ move }) => move).join(" ")).toBe(game.moves);
    expect(own[0]).toMatchObject({ position: `0 ${game.n}`, strategy: game.first });
    expect(own.reduce((sum, { seat, regret }) => sum + (seat === "second" ? regret : 0), 0)).toBe(game.second_regret);
    expect(lines[i]).toMatchObject({
      ...game,
      moves: game.moves.split(" "),
      tickets: expect.objectContaining({ length: game.n }),
    });
  }
  expect((await box.inProcess("export out --format markdown")).stdout).toMatch(/^\| \d \| a\\\|&lt;b&gt; \|/m);
  await box.refuses("export out --out out/games.csv", /is one of the files of out itself/);
});

test("JSON lines keep every digit of a seed that the referee drew", async ({ box }) => {
  box.write("referee.sh", "echo 1 2; echo seed=9007199254740993");
  const game = ["--game", "cmd:sh referee.sh {players}", "--unseeded"];
  await box.json(["run", "a=cmd:true", "b=cmd:true", ...game, "--boards", "1", "--out", "out"]);
  const [line] = (await box.inProcess("export out --format jsonl")).stdout.split("\n");
  expect(JSON.parse(line).seed).toBe("9007199254740993");
});

test("a history on two sets of boards counts each version once", async ({ box }) => {
  const bench = JSON.parse(readFileSync(new URL("fixtures/format-1/baseline/bench.json", import.meta.url), "utf8"));
  const old = { ...bench.results[0], strategy: "old", commit: "1".repeat(40) };
  const slower = { ...old, strategy: "new", commit: "2".repeat(40), time_step: "slower", step_ratio: 2 };
  const results = ["5", "10"].flatMap((size) => [old, slower].map((row) => ({ ...row, case: size })));
  box.write("out/bench.json", JSON.stringify({ ...bench, varied: "n", results }));
  await box.json("report out");
  expect(box.read("out/report.html")).toContain("<h1>This history of 2 versions has 1 step beyond the noise.</h1>");
});

test("a league's mean guesses sort with the fewest first", async ({ box }) => {
  await box.json("league add out a=consistent b=consistent --game mastermind");
  await box.json("league play out --games 40");
  await box.json("report out");
  expect(box.read("out/report.html")).toMatch(/data-best="low"[^>]*><button type="button">mean guesses</);
});

test("a tuning's report has the terminal's verdict, with no interval if the check was too short", async ({ box }) => {
  const bot = ticketBot('if (options.wise && tickets[to - 1] > tickets[from]) return { side: "right", count: 1 }');
  box.write("bot.mjs", bot.replace("start(", "options: { wise: 0 }, start("));
  const { headline } = await box.json(
    "tune ./bot.mjs --param wise=0..1 --rank-by margin --k 1 --n 40 --games 400 --check-boards 20 --out out --report",
  );
  expect(headline).toMatch(/^The check was too short for a verdict/);
  const firstReport = box.read("out/report.html");
  await box.json("report out");
  for (const report of [firstReport, box.read("out/report.html")]) {
    expect(report).toContain(`<h1>${headline}</h1>`);
    expect(report).not.toMatch(/95% interval [+-]/);
  }
});

test("a folder that is no run, is damaged or is too new is refused by the file's name", async ({ box }) => {
  await box.refuses("report .", /is not a run folder: there is no run.json/);
  await box.json("run --boards 5 --out out");
  for (const [name, damage, message] of [
    [
      "run.json",
      (text) => text.replace(/"format_version": \d+/, '"format_version": 99'),
      /run.json has format version 99, newer/,
    ],
    ["run.json", (text) => text.replace('"seed"', '"sead"'), /run.json is damaged: plan.seed/],
    ["checkpoint.json", (text) => text.slice(0, 50), /checkpoint.json is damaged/],
    ["games.csv", (text) => text.slice(0, -30), /games.csv is damaged: it has \d+ bytes/],
    ["games.csv", (text) => text.replace("\n7,", "\n7;"), /games.csv is damaged: row 8/],
    [
      "games.csv",
      (text) => text.replaceAll(",L", ",X").replaceAll(",R", ",X"),
      /games.csv is damaged: game \d+: move 1/,
    ],
    ["boards.csv", (text) => text.replaceAll('"[', '"x'), /boards.csv is damaged: board \d/],
  ]) {
    const whole = box.read(`out/${name}`);
    box.write(`out/${name}`, damage(whole));
    await box.refuses("report out", message);
    box.write(`out/${name}`, whole);
  }
  await box.refuses("replay out 31", /has no game 31; it has 30 games/);
});
