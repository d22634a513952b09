import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { DESKTOP, PHONE, test } from "./browser.ts";

const ready = (page) => page.waitForSelector('#viewer[aria-busy="false"]');

async function choose(page, option) {
  await page.selectOption("#choice", option);
  await ready(page);
}

/** Browses a page once its viewer has opened the first game. */
function watch(browse, name, device, look) {
  return browse(name, device, async (page) => {
    await ready(page);
    await look(page);
  });
}

const gamesInReport = (box) => JSON.parse(/id="replays">(.*?)<\/script>/.exec(box.read("out/report.html"))[1]).games;
const stripesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((element) => getComputedStyle(element).borderLeftColor));
const svgOf = async (page) => decodeURIComponent(await page.getAttribute("#position img", "src"));

/** A game of six moves, in which each adds 1 or 2 to the mover's pile. `members` are added to its definition. */
const pilesGame = (members = "") => `
const svg = (body) => '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50">' + body + "</svg>";
export default {
  name: "piles", players: 2, board: () => 0,
  start: (_board, { players }) => ({ piles: Array(players).fill(0), moves: 0 }),
  turn: ({ piles, moves }) => (moves < 6 ? moves % piles.length : null),
  moves: () => [1, 2],
  play(state, move) { state.piles[state.moves++ % state.piles.length] += move; return state; },
  score: ({ piles }, seat) => piles[seat],
  draw: ({ piles }) => piles.join(" and "),
  ${members}
};`;

async function playPiles(box, members, entrants = "a=random b=random") {
  await box.json(`run ${entrants} --game ${box.write("piles.mjs", pilesGame(members))} --boards 1 --out out --report`);
  return box.json("replay out 1 --html game.html");
}

test("the viewer steps, slides and plays, and its list and graph lead to a move", async ({ box, browse }) => {
  await box.json("run greedy optimal --boards 10 --n 30 --k 3 --out out --report");
  await watch(browse, "out/report.html", DESKTOP, async (page) => {
    const regrets = box.csv("out/games.csv").flatMap((game) => [game.first_regret, game.second_regret]);
    const title = await page.textContent("#choice option:checked");
    expect(title).toContain(`regret ${Math.max(...regrets).toLocaleString("en")} points`);
    const replay = await box.json(`replay out ${/Game (\d+)/.exec(title)[1]}`);
    expect(JSON.stringify(replay)).not.toContain("<svg");
    const expectMove = async (number) => {
      expect(await page.textContent("#step")).toMatch(new RegExp(`^Move ${number} of ${replay.steps.length}:`));
      expect(await page.getAttribute("#position img", "alt")).toBe(replay.steps[number - 1].position);
      expect(await page.textContent("#moves [aria-current] small")).toBe(String(number));
    };

    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    await expectMove(2);
    await page.fill("#slider", "7");
    await expectMove(7);
    await page.click('#moves button[value="4"]');
    await expectMove(4);

    const mistakes = replay.steps.filter(({ regret }) => regret > 0);
    await page.keyboard.press("Home");
    await page.click("#mistake");
    await expectMove(mistakes[0].number);
    expect(await page.textContent("#step")).toMatch(/Mistake: it cost [\d,]+ points?; the best move was [LR]\d+/);
    await page.locator("#position img").evaluate((image) => image.decode());
    expect(await svgOf(page)).toMatch(/<g class='(seat\d)? ?best'/);
    expect((await page.getAttribute("#graph path.mistakes", "d")).match(/M/g)).toHaveLength(mistakes.length);
    const { width } = await page.locator("#graph .plot").boundingBox();
    const { number } = mistakes[1];
    await page.click("#graph .plot", { position: { x: (width * number) / replay.steps.length - 2, y: 20 } });
    await expectMove(number);

    await page.selectOption("#speed", "0.5");
    await page.click("#play");
    expect(await page.textContent("#play")).toBe("Pause");
    await page.click("#play");
    expect(await page.textContent("#play")).toBe("Play");
    await page.selectOption("#speed", "100");
    await page.click("#play");
    await page.waitForSelector('#play:text-is("Play")');
    await expectMove(replay.steps.length);
    expect(await page.textContent("#step")).toMatch(/wins, /);
    expect((await svgOf(page)).match(/<g class='(taken|seat\d)/g)).toHaveLength(replay.record.tickets.length);
    expect(await page.textContent("#graph .reading")).toBe((replay.scores[0] - replay.scores[1]).toLocaleString("en"));
  });
});

test("on a phone the buttons stay put, and lead to a bot's own mistakes and to its crash", async ({ box, browse }) => {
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
  await watch(browse, "out/report.html", PHONE, async (page) => {
    const crash = await page
      .locator("option", { hasText: /^crasher.*crash$/ })
      .first()
      .getAttribute("value");
    await page.focus("#choice");
    await choose(page, crash);
    await page.keyboard.press("End");
    expect([await page.inputValue("#choice"), await page.textContent("#output")]).toEqual([crash, "Traceback: line 7"]);
    expect(await page.$eval("#step", (step) => step.scrollHeight - step.clientHeight)).toBe(0);
    await page.keyboard.press("ArrowLeft");
    expect(await page.textContent("#step")).toMatch(/^Move (\d+) of \1:(?!.*forfeits)/);
    await page.keyboard.press("Home");

    await page.locator("#viewer").evaluate((viewer) => viewer.scrollIntoView());
    const place = await page.locator("#mistake").boundingBox();
    const stops = [];
    while ((await page.getAttribute("#mistake", "aria-disabled")) === "false") {
      await page.mouse.click(place.x + 20, place.y + 20);
      stops.push(await page.textContent("#step"));
      expect(await page.locator("#mistake").boundingBox()).toEqual(place);
    }
    expect(stops.pop()).toMatch(/^crasher forfeits \(crash\)/);
    expect(stops.length).toBeGreaterThan(0);
    expect(stops.filter((stop) => !/: crasher .* Mistake/.test(stop))).toEqual([]);

    await page.goto(pathToFileURL(box.path("other.html")).href);
    await page.goBack();
    await ready(page);
    const title = await page.textContent("#choice option:checked");
    const { board } = box.csv("out/games.csv")[/Game (\d+)/.exec(title)[1] - 1];
    await expect.poll(() => page.textContent("#board")).toContain(`Board ${board}:`);
  });
});

test("a report cuts a long game and says so, and --html shows all of it", async ({ box, browse }) => {
  await box.json("run random --game hanoi --discs 12 --max-moves 30000 --boards 1 --out out --report");
  expect(Buffer.byteLength(box.read("out/report.html"))).toBeLessThan(2e6);
  await watch(browse, "out/report.html", PHONE, async (page) => {
    expect(await page.textContent("#cut")).toMatch(/^This replay is cut.*turneu replay DIR 1 --html FILE/);
    await page.click("#last");
    expect(await page.textContent("#step")).toMatch(/^Move ([\d,]+) of the first \1:.*The game went on from here/);
  });

  await box.json("replay out 1 --html game.html");
  await watch(browse, "game.html", PHONE, async (page) => {
    await page.click("#last");
    expect(await page.textContent("#cut")).toBe("");
    expect(await page.textContent("#step")).toMatch(/^random forfeits .*limit of 30000 moves/);
    await page.click("#previous");
    expect(await page.textContent("#step")).toMatch(/^Move 30,000 of 30,000/);
    expect(await page.textContent("#moves [aria-current] small")).toBe("30,000");
    expect(await page.locator("#moves button").count()).toBeLessThan(50);
  });
});

test("a replay that the folder has cut gives the whole game's regret, and does not promise more", async ({
  box,
  browse,
}) => {
  // Moves of 100 kB soon fill the 4 MB that a folder keeps of a game.
  await playPiles(
    box,
    `solve: "search", unit: "stones",
    turn: ({ moves }) => (moves < 50 ? moves % 2 : null),
    moves: () => ["1".padEnd(1e5, "x"), "2".padEnd(1e5, "x")],
    play(state, move) { state.piles[state.moves++ % 2] += Number(move[0]); return state; },
    describeMove: (_state, move) => "It adds " + move[0] + ".",`,
    `a=${box.write("one.mjs", 'export default { start: () => () => "1".padEnd(1e5, "x") };')} optimal`,
  );
  await watch(browse, "out/report.html", PHONE, async (page) => {
    expect(await page.textContent("#cut")).toMatch(
      /^This replay is cut: it shows only the first \d+ moves. In the whole game, the mistakes of a cost 25 stones.$/,
    );
    await page.click("#last");
    expect(await page.textContent("#step")).toMatch(/The game went on from here. optimal wins, 50 to 25.$/);
  });
  await watch(browse, "game.html", PHONE, async (page) => {
    expect(await page.textContent("#cut")).toMatch(/^This replay is cut: it shows only the first \d+ moves.$/);
  });
});

test("opponents with long names stay distinct in the games' titles", async ({ box }) => {
  const [one, other] = [3, 4].map((depth) => `alphabeta-search-with-a-depth${depth}-and-a-very-large-table`);
  await box.json(`run random ${one}=greedy ${other}=greedy --boards 1 --out out --report`);
  const games = gamesInReport(box);
  const titles = games.filter(({ owner }) => owner === "random").map(({ title }) => title);
  expect(titles.join()).toMatch(/depth3.*depth4|depth4.*depth3/);
});

test("the viewer leaves out a board's JSON beside its picture, and a graph that only counts moves", async ({
  box,
  browse,
}) => {
  await playPiles(box, 'players: 1, score: ({ moves }) => moves, picture: () => svg(""),', "random");
  await watch(browse, "game.html", DESKTOP, async (page) => {
    expect([await page.textContent("#board"), await page.innerHTML("#graph")]).toEqual(["Board 1", ""]);
  });
});

test("a report has the perfect Hanoi games whole", async ({ box, browse }) => {
  await box.json("run --game hanoi --max-moves 50000 --out out --report");
  await watch(browse, "out/report.html", PHONE, async (page) => {
    for (const game of ["divide-and-conquer · Game 28", "iterative · Game 29"]) {
      await choose(page, { label: `${game}: 1,023 moves` });
      await page.click("#last");
      expect(await page.textContent("#cut")).toBe("");
      expect(await page.textContent("#step")).toMatch(/^Move 1,023 of 1,023/);
    }
  });
});

test("--html needs a game, and replaces a file only with --force", async ({ box }) => {
  await box.json("run random greedy --boards 1 --out out");
  await box.refuses("replay out --html game.html", /--html shows one game/);
  await box.refuses("replay out 3 --html game.html", /has no game 3/);
  await box.refuses("replay out 1 --html nowhere/game.html", /--html nowhere.game.html: there is no folder/);
  box.write("game.html", "mine");
  await box.refuses("replay out 1 --html game.html", /--html game.html exists already/);
  await box.json("replay out 1 --html game.html --force");
  expect(box.read("game.html")).toMatch(/^<!doctype html>/);
});

test("a game's own sentences stay text, its picture cannot run, and neither alters the replay", async ({
  box,
  browse,
}) => {
  const { notes } = await playPiles(
    box,
    `describeMove(state, move, names) {
      const sentence = "</script><b>" + names[state.moves % 2] + " adds " + move + " at " + state.moves;
      state.piles.fill(99); names.fill("nobody");
      return sentence;
    },
    picture(state, { names }) {
      state.piles.fill(99);
      return svg("<script>console.log(1)</script><text>" + names.join() + "</text>");
    },`,
  );
  expect(notes).toEqual([]);
  const { steps, scores } = await box.json("replay out 1");
  expect(steps.at(-1).scores).toEqual(scores);
  const sentence = `</script><b>b adds ${steps[1].move} at 1`;
  expect((await box.inProcess("replay out 1")).stdout).toContain(`2. ${sentence}\n`);
  await watch(browse, "game.html", DESKTOP, async (page) => {
    await page.fill("#slider", "2");
    expect(await page.textContent("#step")).toBe(`Move 2 of 6: ${sentence}`);
    await page.locator("#position img").evaluate((image) => image.decode());
    expect(await svgOf(page)).toContain("<text>a,b</text>");
    expect(await page.locator("#seats b").allTextContents()).toEqual(steps[1].scores.map(String));
    expect(await page.locator("#graph polyline").count()).toBe(2);
  });
});

test.for([
  ['picture() { throw new Error("oops"); }', /^A picture was left out: .*picture\(\) failed: oops/],
  ["picture: () => 7", /picture\(\) must return a string/],
  ['picture: () => "a board"', /picture\(\) must return an SVG document/],
  ['picture: () => svg(" ".repeat(1e6))', /picture\(\) returned \d+ characters, and the limit is 200000/],
  ["describeMove() {}", /^A move's description was left out: .*it returned nothing/],
  ['describeMove: () => "x".repeat(501)', /describeMove\(\) returned 501 characters/],
])("the member `%s` is left out with a note", async ([member, note], { box }) => {
  expect((await playPiles(box, member)).notes).toEqual([expect.stringMatching(note)]);
  expect(box.list("out")).toContain("report.html");
});

test("without a valid picture the viewer shows the drawing, and no score that stays at 0", async ({ box, browse }) => {
  await playPiles(
    box,
    `score: ({ piles, moves }, seat) => (moves < 6 ? 0 : piles[seat]),
    picture({ moves }) { if (moves === 0) throw new Error("oops"); return svg("<g>"); },`,
  );
  await watch(browse, "game.html", PHONE, async (page) => {
    expect(await page.textContent("#position pre")).toBe("0 and 0\n");
    expect(await page.locator("#seats span").allTextContents()).toEqual(["a (first, seat 0)", "b (second, seat 1)"]);
    expect(await page.textContent("#notes")).toMatch(/failed: oops/);
    await page.click("#next");
    expect(await page.textContent("#position .warning")).toMatch(/not valid SVG/);
    expect(await page.textContent("#position pre")).toMatch(/^[12] and 0/);
  });
});

test("a picture is told of the latest outcome, and simultaneous moves are described together", async ({
  box,
  browse,
}) => {
  await playPiles(
    box,
    `turn: ({ moves }) => (moves === 3 ? null : moves === 1 ? "chance" : [0, 1]),
    chance: () => [["rain", 1]],
    play: (state) => ({ ...state, moves: state.moves + 1 }),
    describeMove: (_state, played) => JSON.stringify(played),
    picture: (_state, { lastOutcome }) => svg("<text>" + lastOutcome + "</text>"),`,
  );
  const { steps } = await box.json("replay out 1");
  expect(steps.slice(0, 3).map(({ sentence }) => sentence)).toEqual([
    `a chooses ${steps[0].move}.`,
    `[${steps[0].move},${steps[1].move}]`,
    '"rain"',
  ]);
  await watch(browse, "game.html", DESKTOP, async (page) => {
    const outcomes = [];
    for (const { number } of steps) {
      await page.fill("#slider", String(number));
      outcomes.push(/<text>(\w+)/.exec(await svgOf(page))[1]);
    }
    expect(outcomes).toEqual(["undefined", "undefined", "rain", "rain", "undefined"]);
  });
});

test("a forfeit in the middle of a game is a step of its own", async ({ box, browse }) => {
  const bot = box.write(
    "bot.mjs",
    'export default { start: () => ({ moves }) => { if (moves > 2) throw new Error("ouch"); return 1; } };',
  );
  await playPiles(box, "players: 3,", `frail=${bot} b=random c=random`);
  const [{ move }] = (await box.json("replay out 1")).forfeits;
  expect((await box.inProcess("replay out 1")).stdout).toMatch(
    new RegExp(`frail forfeits .*\\n${move}. frail's stand-in plays`),
  );
  await watch(browse, "game.html", DESKTOP, async (page) => {
    await page.click("#mistake");
    expect(await page.textContent("#step")).toMatch(/^frail forfeits \(.*ouch/);
    await page.click("#next");
    expect(await page.textContent("#step")).toMatch(new RegExp(`^Move ${move} of 6: frail's stand-in`));
  });
});

test("a game's title names a forfeit only for the entrant that made it", async ({ box }) => {
  const bot = box.write("bot.mjs", 'export default { start: () => () => { throw new Error("ouch"); } };');
  await playPiles(box, "players: 3,", `frail=${bot} b=random c=random`);
  const outcomesOf = (label) =>
    gamesInReport(box).flatMap(({ owner, title }) => (owner === label ? title.split(": ")[1] : []));
  expect(outcomesOf("frail")).toEqual(["crash"]);
  expect(outcomesOf("b")).toEqual(Array(3).fill(expect.stringMatching(/^\d to \d$/)));
});

test("the seats have the colours that the picture names, and none if it names none", async ({ box, browse }) => {
  await box.json("run random greedy --game connect-four --boards 1 --out four --report");
  await watch(browse, "four/report.html", DESKTOP, async (page) => {
    const redAndYellow = ["rgb(229, 64, 58)", "rgb(247, 197, 49)"];
    expect(await stripesOf(page, "#seats span")).toEqual(redAndYellow);
    expect(new Set(await stripesOf(page, "#moves .move"))).toEqual(new Set(redAndYellow));
  });

  await playPiles(box, 'picture: () => svg(""),');
  await watch(browse, "game.html", DESKTOP, async (page) => {
    expect(new Set(await stripesOf(page, "#seats span, #moves .move"))).toEqual(new Set(["rgba(0, 0, 0, 0)"]));
    expect(await page.locator("#graph .legend .line").allTextContents()).toEqual(["a", "b"]);
  });
});

test("perfect play scores its points in a puzzle where more is better", async ({ box }) => {
  await playPiles(box, 'players: 1, solve: "search",', "random");
  expect((await box.inProcess("replay out 1")).stdout).toContain("Perfect play scores 12 points.");
});

test("a tiny cost keeps its digits and its unit", async ({ box }) => {
  await playPiles(
    box,
    'solve: "search", unit: "litres", score: ({ piles }, seat) => piles[seat] / 1e5,',
    `a=${box.write("one.mjs", "export default { start: () => () => 1 };")} optimal`,
  );
  const { stdout } = await box.inProcess("replay out 1");
  expect(stdout).toContain("Mistake: it cost 0.00001 litres; the best move was 2.");
  expect(stdout).toContain("a made 3 mistakes, which cost 0.00003 litres.");
});

test("a report of 36 entrants with large pictures stays under 2 MB, and draws few that it cuts", async ({ box }) => {
  const members = `turn: ({ moves }) => (moves < 200 ? moves % 2 : null),
    picture() {
      process.getBuiltinModule("fs").appendFileSync("drawn", ".");
      return svg(Array.from({ length: 64 }, () => "<text>" + Math.random() + "é</text>").join("\\n"));
    },`;
  const entrants = Array.from({ length: 36 }, (_, number) => `entrant-number-${number}=random`);
  await box.json([
    "run",
    ...entrants,
    "--game",
    box.write("piles.mjs", pilesGame(members)),
    ..."--boards 1 --out out --report".split(" "),
  ]);
  expect(Buffer.byteLength(box.read("out/report.html"))).toBeLessThan(2e6);
  expect(gamesInReport(box)).toHaveLength(108);
  expect(box.read("drawn").length).toBeLessThan(108 * 15);
});
