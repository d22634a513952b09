import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { findTool, test, ticketBot } from "./sandbox.ts";

const HOSTILE = '</script><img src onerror|"x"`\x1b[2J';

async function browse(path, viewport, look) {
  const browser = await chromium.launch({ executablePath: findTool("chromium") });
  try {
    const page = await browser.newPage({ viewport });
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => /(report|other)\.html$/.test(request.url()) || trouble.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await look(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
    expect(trouble).toEqual([]);
  } finally {
    await browser.close();
  }
}

test("the report sorts, replays and keeps text as text, without a request or an error", async ({ box, need }) => {
  need("chromium");
  const bot = box.write("bot.js", ticketBot(`if (k === 1) throw new Error(${JSON.stringify(HOSTILE)})`));
  await box.json([
    "run",
    "greedy",
    "optimal",
    `${HOSTILE}=${bot}`,
    ..."--boards 40 --csv-delimiter ; --csv-bom --out out --report".split(" "),
  ]);
  const games = box.csv("out/games.csv", { delimiter: ";" });
  const worst = Math.max(
    ...games.flatMap((game) =>
      ["first", "second"].filter((seat) => game[seat] === "greedy").map((seat) => Number(game[`${seat}_regret`])),
    ),
  );
  await browse(box.path("out/report.html"), { width: 1200, height: 800 }, async (page) => {
    expect(await page.textContent("h1")).toMatch(/^optimal wins with/);
    expect(await page.locator("img:not(#position img)").count()).toBe(0);
    const names = () => page.locator("table").first().locator("td.text").allTextContents();
    const shown = HOSTILE.replace("\x1b", "\\x1b");
    expect(await names()).toEqual(["optimal", "greedy", shown]);
    await page.getByRole("button", { name: "regret" }).press("Enter");
    expect(await names()).toEqual(["optimal", "greedy", shown]);
    await page.getByRole("button", { name: "regret" }).press("Enter");
    expect(await names()).toEqual([shown, "greedy", "optimal"]);

    expect(await page.locator("#choice option:checked").textContent()).toContain(
      `regret ${worst.toLocaleString("en")}`,
    );
    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    expect(await page.textContent("#step")).toMatch(/^Move 2 of/);
    await page.keyboard.press("Home");
    await page.click("#mistake");
    expect(await page.textContent("#step")).toMatch(/Mistake: it cost [\d,]+; the best move was [LR]\d+/);
    const picture = page.locator("#position img");
    const svg = async () => decodeURIComponent(await picture.getAttribute("src"));
    await picture.evaluate((image) => image.decode());
    expect(await svg()).toMatch(/^data:image\/svg\+xml,.*<g class='(seat\d)? ?best'/s);
    const game = /Game (\d+)/.exec(await page.textContent("#choice option:checked"))[1];
    const move = /Move (\d+)/.exec(await page.textContent("#step"))[1];
    const replay = await box.json(`replay out ${game}`);
    expect(await picture.getAttribute("alt")).toBe(replay.steps[move - 1].position);
    expect(JSON.stringify(replay)).not.toContain("<svg");
    await page.keyboard.press("End");
    expect((await svg()).match(/<g class='(taken|seat\d)/g)).toHaveLength(replay.record.tickets.length);
    expect(await page.textContent("#step")).toMatch(/wins, /);
    expect(await page.textContent("pre.command")).toMatch(
      /^turneu run greedy optimal '<.*\$'\\x1b'.*--csv-delimiter ';' --csv-bom$/,
    );
  });
});

test("the viewer follows its picker, and leads to a bot's own mistakes and its crash, also on a phone", async ({
  box,
  need,
}) => {
  need("chromium");
  const script =
    'while read -r word from rest; do case $word in move) [ $from -gt 60 ] && { echo "Traceback: line 7" >&2; exit 1; }; echo L1;; *) echo ready;; esac; done';
  await box.json([
    "run",
    `crasher=cmd:${script}`,
    "random",
    "greedy",
    ..."--n 100 --k 2 --boards 12 --out out --report".split(" "),
  ]);
  box.write("other.html", "<link rel=icon href=data:,>");
  await browse(box.path("out/report.html"), { width: 375, height: 667 }, async (page) => {
    const isInView = (locator) =>
      locator.evaluate((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      });
    const name = page.locator("td.name").first();
    await name.scrollIntoViewIfNeeded();
    await name.evaluate((cell) => cell.closest(".scroll").scrollTo(9999, 0));
    expect(await isInView(name)).toBe(true);

    const crash = await page
      .locator("option", { hasText: /^crasher.*crash$/ })
      .first()
      .getAttribute("value");
    await page.focus("#choice");
    await page.selectOption("#choice", crash);
    await page.keyboard.press("End");
    expect([await page.inputValue("#choice"), await page.textContent("#output")]).toEqual([crash, "Traceback: line 7"]);
    await page.keyboard.press("Home");
    const stops = [];
    while ((await page.getAttribute("#mistake", "aria-disabled")) === "false") {
      await page.click("#mistake");
      stops.push(await page.textContent("#step"));
      expect([await isInView(page.locator("#position img")), await isInView(page.locator("#mistake"))]).toEqual([
        true,
        true,
      ]);
    }
    expect(stops.pop()).toMatch(/crasher forfeits \(crash\)/);
    expect(stops.filter((stop) => /crasher plays L1. Mistake/.test(stop)).length).toBe(Math.max(stops.length, 1));

    await page.goto(pathToFileURL(box.path("other.html")).href);
    await page.goBack();
    const [title, board] = [await page.textContent("#choice option:checked"), await page.textContent("#board")];
    expect(board).toContain(`Board ${box.csv("out/games.csv")[/Game (\d+)/.exec(title)[1] - 1].board}:`);
  });
});

test("a cut replay says so and has the whole game's figures, and the perfect Hanoi games are whole", async ({
  box,
  need,
}) => {
  need("chromium");
  await box.json("run --game hanoi --max-moves 50000 --out out --report");
  const [cut] = box.csv("out/games.csv", { cast: true }).sort((a, b) => b.regret - a.regret);
  expect(cut.regret).toBeGreaterThan(1100);
  const regret = cut.regret.toLocaleString("en");
  expect((await box.inProcess(`replay out ${cut.game}`)).stdout).toMatch(
    new RegExp(`^(.+\\n)+Only the first [^]*cost ${regret} in the whole game`),
  );
  await browse(box.path("out/report.html"), { width: 375, height: 667 }, async (page) => {
    await page.selectOption("#choice", { label: `random · Game ${cut.game}: regret ${regret}` });
    expect(await page.textContent("#cut")).toMatch(new RegExp(`^This replay is cut.*was ${regret}`));
    for (const game of ["divide-and-conquer · Game 28", "iterative · Game 29"]) {
      await page.selectOption("#choice", { label: `${game}: 1,023 moves` });
      await page.click("#last");
      expect([await page.textContent("#cut"), await page.textContent("#step")]).toEqual([
        "",
        expect.stringMatching(/^Move 1,023 of 1,023/),
      ]);
    }
    expect((await page.textContent("#position")).trimEnd()).toBe(
      (await box.json("replay out 29")).steps.at(-1).position.trimEnd(),
    );
  });
});

test.for([
  ["compare optimal greedy", "The test"],
  ["run noisy:p=0 mcts:rollouts=1..29 --format knockout --n 1..9 --boards 5", "Bracket"],
  ["run --game mastermind --boards 30", "How many guesses"],
  ["bench greedy --n 5,10 --boards 2 --time-limit 1ms", "How cost grows"],
])("the report of `%s` fits a phone", async ([command, heading], { box, need }) => {
  need("chromium");
  await box.json(`${command} --out out --report`);
  await browse(box.path("out/report.html"), { width: 375, height: 700 }, async (page) => {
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
  await box.refuses("export out --out out/games.csv", /exists already/);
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
