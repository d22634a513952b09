import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { DESKTOP, PHONE, test } from "./browser.ts";
import { ticketBot } from "./sandbox.ts";

/** Runs in the page. It lists the pairs of texts in a picture that touch, and the table cells whose text spills out. */
function overprints() {
  const found = [];
  for (const svg of document.querySelectorAll("figure svg, svg.bracket")) {
    const texts = [...svg.querySelectorAll("text")].filter((text) => text.getAttribute("opacity") !== "0");
    const boxes = texts.map((text) => text.getBoundingClientRect());
    for (const [i, a] of boxes.entries()) {
      for (const [j, b] of boxes.slice(0, i).entries()) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 3) found.push(`${texts[i].textContent} on ${texts[j].textContent}`);
      }
    }
  }
  const spilling = [...document.querySelectorAll("th, td")].filter((cell) => cell.scrollWidth > cell.clientWidth + 1);
  return [...found, ...spilling.map((cell) => cell.textContent)];
}

/** Looks at a report on a desktop in the light theme, and on a phone in the dark one. */
async function readReport(browse, look) {
  const desktop = { ...DESKTOP, colorScheme: "light" };
  const phone = { ...PHONE, colorScheme: "dark" };
  for (const device of [desktop, phone]) {
    await browse("out/report.html", device, async (page) => {
      expect(await page.evaluate(overprints)).toEqual([]);
      expect(await page.locator('th[scope="col"]:is(:not([title]), [title=""])').allTextContents()).toEqual([]);
      await look(page, device === phone);
    });
  }
}

const sectionOf = (page, title) =>
  page.locator("section", { has: page.locator("h2").getByText(title, { exact: true }) });
const picturesIn = (section) => section.locator("svg:visible");
const styleOf = (locator, property, part) =>
  locator.evaluate((element, [name, pseudo]) => getComputedStyle(element, pseudo)[name], [property, part]);

test("a tuning's list has legible labels and a path in the order of play, and a :log option is quiet", async ({
  box,
  browse,
}) => {
  const styles = ["aggressive", "balanced", "cautious", "defensive", "exploratory", "fearless"];
  const bot = ticketBot('if (tickets[to - 1] > tickets[from]) return { side: "right", count: 1 }');
  box.write("bot.mjs", bot.replace("start(", 'options: { style: "balanced", rate: 0.1 }, start('));
  const { code, stderr } = await box.turneu(
    `tune ./bot.mjs --param style=${styles} --param rate=0.001..1.0:log --against random --n 8 --games 1500 --check-boards 20 --out out --report`,
  );
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("WARN")]);
  await box.inProcess("report out");
  await readReport(browse, async (page) => {
    const [strength, path] = await picturesIn(sectionOf(page, "style")).all();
    expect(await strength.locator("text").allTextContents()).toEqual(expect.arrayContaining(styles));
    const outline = await path.locator(".mark-line path").getAttribute("d");
    const corners = [...outline.matchAll(/[ML]([\d.]+),([\d.]+)/g)];
    const across = corners.map(([, x]) => Number(x));
    expect(new Set(corners.map(([, , y]) => y)).size).toBeGreaterThan(2);
    expect(across).toEqual(across.toSorted((a, b) => a - b));
    expect(await path.locator("title").last().textContent()).toMatch(/^style=\w+ after 1,\d+ games$/);
    expect(await page.locator(".verdict .undecided").count()).toBe(1);
  });
});

test("a run has contents, tooltips, distinct names, the games behind each cell and a cue to scroll", async ({
  box,
  browse,
}) => {
  const [one, other] = [3, 4].map((depth) => `alphabeta-search-depth${depth}-with-a-large-table`);
  const bot = box.write(
    "bot.mjs",
    ticketBot("turn.record({ nodes: 1200, risk: 0.00025 })").replace("(view)", "(view, turn)"),
  );
  const { leaderboard, pairings } = await box.json(
    `run ${one}=greedy ${other}=random <i>$&=${bot} --boards 100 --out out --report`,
  );
  await readReport(browse, async (page, isPhone) => {
    const links = page.locator("nav.contents a");
    expect(await links.allTextContents()).toEqual(await page.locator("h2").allTextContents());
    await links.getByText("Head to head").click();
    expect(await page.textContent(":target")).toBe("Head to head");

    const ratings = picturesIn(sectionOf(page, "Ratings"));
    expect((await ratings.locator("text").allTextContents()).join()).toMatch(/depth3.*depth4|depth4.*depth3/);
    const tooltips = await ratings.locator(".mark-symbol title").allTextContents();
    expect(tooltips.map((text) => /^(.*): Elo \S+ \(\S+ to \S+\)$/.exec(text)[1])).toEqual(
      leaderboard.map(({ strategy }) => strategy),
    );
    await ratings.locator(".mark-symbol path").first().hover();

    const cell = sectionOf(page, "Head to head").locator("tbody td[title]").first();
    const { wins } = pairings.find(
      (row) => row.strategy === leaderboard[0].strategy && row.opponent === leaderboard[1].strategy,
    );
    expect(await cell.locator("small").textContent()).toBe("200");
    expect(await cell.getAttribute("title")).toMatch(new RegExp(`^${wins} wins, `));

    const reported = sectionOf(page, "Reported numbers");
    expect(await reported.locator("th").allTextContents()).toEqual(["strategy", "nodes", "risk"]);
    expect(await reported.locator("tr", { hasText: "<i>" }).locator("td").allTextContents()).toEqual([
      "<i>$&",
      "1,200",
      "0.00025",
    ]);

    const hintOf = (section) => styleOf(section.locator(".scroll"), "display", "::before");
    expect(await hintOf(reported)).toBe("none");
    if (isPhone) expect(await hintOf(sectionOf(page, "Leaderboard"))).toBe("block");
  });
});

test("entrants of one strength and speed get numbers of their own, each joined to its dot", async ({ box, browse }) => {
  const twins = Array.from({ length: 30 }, (_, i) => `twin${i}=greedy`);
  const { leaderboard } = await box.json(`run optimal ${twins.join(" ")} --n 9 --boards 6 --out out --report`);
  expect(leaderboard.at(-1).rank).toBeLessThanOrEqual(2);
  await readReport(browse, async (page) => {
    const section = sectionOf(page, "What strength costs");
    const picture = picturesIn(section);
    const numbers = leaderboard.map((_, i) => String(i + 1));
    expect(await picture.locator(".numbers_marks text").allTextContents()).toEqual(numbers);
    expect(await section.locator(".key span").allTextContents()).toEqual(
      leaderboard.map(({ strategy }, i) => `${numbers[i]} ${strategy}`),
    );
    const placesOf = (marks) =>
      picture.locator(marks).evaluateAll((all) => all.flatMap((mark) => [mark.getCTM().e, mark.getCTM().f]));
    const dots = await placesOf(".mark-symbol path");
    expect(dots).toHaveLength(2 * numbers.length);
    expect(await placesOf(".role-mark.mark-rule line")).toEqual(dots.map((pixels) => expect.closeTo(pixels, 1)));
  });
});

test("a head-to-head cell from four games is paler than one from thousands", async ({ box, browse }) => {
  const games = (black, times) =>
    ["1-0", "1-0", "1-0", "0-1"]
      .map((result) => `[White "Ana"]\n[Black "${black}"]\n[Result "${result}"]\n\n${result}\n\n`)
      .join("")
      .repeat(times);
  await box.json(`rate ${box.write("games.pgn", games("Bo", 500) + games("Cy", 1))} --out out --report`);
  await readReport(browse, async (page) => {
    const row = sectionOf(page, "Head to head").locator("tr", { hasText: "Ana" });
    const [sure, unsure] = ["75.0%2,000", "75.0%4"].map((hasText) => row.locator("td", { hasText }));
    expect([await sure.getAttribute("style"), await unsure.getAttribute("style")]).toEqual([
      "--depth:49%",
      "--depth:7%",
    ]);
    expect(await styleOf(sure, "backgroundColor")).not.toBe(await styleOf(unsure, "backgroundColor"));
    expect([await styleOf(sure, "outlineStyle"), await styleOf(unsure, "outlineStyle")]).toEqual(["none", "dashed"]);
  });
});

test("a referee's fractional and large traits, its means and the first places are all legible", async ({
  box,
  browse,
}) => {
  box.write(
    "referee.sh",
    `data='"test_data":{"density":0.1234'$(($1 % 7))',"area":'$((1000000 + $1 % 40 * 123457))'}'
echo '{"ranks":['$(sh -c "$2"),$(sh -c "$3"),$(sh -c "$4")'],"errors":[0,0,0],'$data',"player_data":[{"gold":5},{"gold":5},{"gold":5}]}'`,
  );
  const bots = ["a=cmd:echo 0", "b=cmd:echo 1", "c=cmd:echo 2"];
  const { breakdown, leaderboard } = await box.json(
    [
      "run",
      ...bots,
      "--game",
      "cmd:sh referee.sh {seed} {players}",
      ..."--players 3 --boards 24 --out out --report".split(" "),
    ],
    { ownProcess: true },
  );
  await box.inProcess("report out");
  const bandsOf = (trait) => breakdown.filter(({ strategy, by }) => strategy === "a" && by === trait);
  await readReport(browse, async (page) => {
    const headingsOf = (title) => sectionOf(page, title).locator("thead th").allTextContents();
    expect(await headingsOf("Score by density")).toEqual(bandsOf("density").map(({ low }) => String(low)));
    expect(await headingsOf("Score by area")).toHaveLength(bandsOf("area").length);
    expect(await sectionOf(page, "Reported numbers").locator("td.figure").allTextContents()).toEqual(["5", "5", "5"]);
    const column = (await headingsOf("Leaderboard")).indexOf("first places") + 1;
    const cells = sectionOf(page, "Leaderboard").locator(`td:nth-child(${column})`);
    expect(await cells.allTextContents()).toEqual(leaderboard.map(({ first_places }) => String(first_places)));
  });
});

test("a knockout's bracket is drawn, with each match and its winner", async ({ box, browse }) => {
  await box.json(
    "run optimal greedy random lookahead:depth=1..3 --format knockout --n 9 --boards 6 --out out --report",
  );
  const matches = box.csv("out/bracket.csv");
  await readReport(browse, async (page) => {
    const results = matches.map(
      ({ winner, first, first_points, second_points }) => winner + (winner === first ? first_points : second_points),
    );
    expect((await page.locator(".bracket .winner").allTextContents()).sort()).toEqual(results.sort());
    expect(await page.locator(".bracket path").count()).toBe(matches.length - 1);
    expect(await page.locator(".bracket title").last().textContent()).toContain(`${matches.at(-1).winner} won on `);
  });
});

test.for([
  ["optimal random", "passed", "✓ Test passed"],
  ["random optimal", "failed", "✕ Test failed"],
  ["noisy:p=0.1 noisy:p=0.11 --boards 4", "undecided", "? Undecided"],
])("the comparison of %s is marked as %s", async ([entrants, outcome, words], { box }) => {
  await box.inProcess(`compare ${entrants} --out out --report`);
  const [, badge] = /<p class="verdict">(.*?)<\/p>/.exec(box.read("out/report.html"));
  expect([badge.includes(`badge ${outcome}`), badge.replace(/<.*?>/g, "")]).toEqual([true, words]);
});

test("a gate's checks differ in sign and shape, and noise alone leaves it undecided", async ({ box, browse }) => {
  const bench = JSON.parse(readFileSync(new URL("fixtures/format-1/baseline/bench.json", import.meta.url), "utf8"));
  const ratios = { ok: [1, 0.97, 1.03], unclear: [1.05, 0.8, 1.4], slower: [1.5, 1.4, 1.6] };
  async function reportOn(verdicts) {
    const results = verdicts.map((verdict) => {
      const [ratio, ratio_low, ratio_high] = ratios[verdict];
      return { ...bench.results[0], strategy: `${verdict}-bot`, verdict, ratio, ratio_low, ratio_high };
    });
    box.write("out/bench.json", JSON.stringify({ ...bench, threshold: 0.1, passed: verdicts.length === 1, results }));
    await box.inProcess("report out");
    return /"verdict"><span class="badge (\w+)/.exec(box.read("out/report.html"))[1];
  }
  expect(await reportOn(["ok"])).toBe("passed");
  expect(await reportOn(["ok", "unclear"])).toBe("undecided");
  expect(await reportOn(["ok", "unclear", "slower"])).toBe("failed");
  await readReport(browse, async (page) => {
    const badges = page.locator(".check .badge");
    expect(await badges.allTextContents()).toEqual(["✓ Passed", "? Undecided", "✕ Failed"]);
    const corners = await Promise.all((await badges.all()).map((badge) => styleOf(badge, "borderRadius")));
    expect(new Set(corners).size).toBe(3);
  });
});
