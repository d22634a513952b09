import { cpSync, existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { league } from "../dist/harness/index.js";
import { ROOT, test, ticketBot, until } from "./sandbox.ts";

const READING = `import { readFileSync } from "node:fs"; import { count } from "./lib/count.js";
const side = readFileSync(new URL("side.txt", import.meta.url), "utf8");
export default { game: "tickets", start: () => () => side + count };`;
const PROGRAM = 'while read -r line; do case $line in move*) cat "$1" ../more.txt;; *) echo ready;; esac; done';
const labels = ({ leaderboard }) => leaderboard.map(({ strategy }) => strategy);

test("versions are frozen: they play on without their sources, in another folder, and can be written out and entered again", async ({
  box,
  need,
}) => {
  need("git");
  for (const [name, text] of Object.entries({
    "src/bot.js": READING,
    "src/lib/count.js": "export const count = 1;",
    "src/side.txt": "L",
    "src/my bot.sh": PROGRAM,
    "src/move.txt": "R",
    "more.txt": "1\n",
  }))
    box.write(name, text);
  await box.shell("git init -q . && git add src && git -c user.name=n -c user.email=n@example.com commit -qm one");
  const program = 'sh=cmd:cd src && sh "my bot.sh" move.txt';
  const { added } = await box.json([
    "league",
    "add",
    "l",
    "./src/bot.js",
    program,
    "optimal",
    "--with",
    "more.txt",
    "--note",
    "=first",
    "--n",
    "5..20",
  ]);
  expect(added[0]).toMatchObject({ label: "bot", note: "=first", commit: expect.stringMatching(/^[0-9a-f]{12}$/) });
  for (const gone of ["src", "more.txt"]) rmSync(box.path(gone), { recursive: true });
  renameSync(box.path("l"), box.path("moved"));
  const played = await box.json("league play moved --games 200");
  expect([played.games, played.faults, labels(played)[0]]).toEqual([200, [], "optimal"]);

  const specs = [];
  for (const label of ["bot", "sh"])
    specs.push(`${label}=${(await box.json(`league extract moved ${label} out-${label}`)).spec}`);
  expect(box.read("out-bot/in/bot.js")).toBe(READING);
  await box.json(["run", ...specs, ..."--boards 5 --out written".split(" ")]);
  await box.json("run league:moved@bot league:moved@sh --boards 5 --out frozen");
  expect([box.timeless("written"), box.csv("frozen/faults.csv")]).toEqual([box.timeless("frozen"), []]);
  await box.json("bench league:moved@bot --boards 2 --time-limit 1ms --no-out");
  await box.json("tune noisy --param p=0.0..1.0 --against league:moved@sh --games 300 --n 2..4 --no-out");
  await box.refuses("run --out moved --force", /holds a league, which nothing replaces/);
});

test("labels, twins and flags", async ({ box }) => {
  const bot = box.write("bot.js", ticketBot(""));
  await box.json(`league add l ${bot} --k 2`);
  expect((await box.inProcess(`league add l ${bot}`)).stderr).toMatch(/in the league already, as bot/);
  expect((await box.inProcess(`league add l twin=${bot} --k 2`)).stderr).toMatch(
    /twin has the same code and options as bot/,
  );
  box.write("bot.js", ticketBot('return "R1"'));
  expect(await box.json(`league add l ${bot}`)).toMatchObject({ added: [{ label: "bot-2" }], versions: 3 });
  await box.refuses("league add l twin=greedy", /has a version "twin" already/);
  await box.refuses("league add l greedy --k 3", /--k was settled by the league's first add/);
  await box.refuses(`league add l ${box.write("bad.js", ticketBot('return "L0"'))}`, /cannot play one game: illegal/);
  await box.refuses("league retire l twn", /did you mean twin/);
  await box.refuses("league show nowhere", /is no league/);
});

test("play stops when the top is settled, never repeats a board, and a retired version rests", async ({ box }) => {
  const folder = box.path("l");
  await league.add(folder, ["random", "greedy", "optimal"]);
  expect(await league.play(folder)).toMatchObject({
    ending: "settled",
    headline: expect.stringMatching(/^optimal is \d+ ±\d+ Elo ahead of greedy: a clear lead/),
  });
  await league.add(folder, ["twin=optimal"]);
  await league.retire(folder, ["greedy"]);
  const before = await league.show(folder);
  const after = await league.play(folder);
  expect(after.headline).toMatch(/^(optimal and twin|twin and optimal) cannot be told apart/);
  const greedy = ({ leaderboard }) => leaderboard.find(({ strategy }) => strategy === "greedy");
  expect(greedy(after)).toMatchObject({
    games: greedy(before).games,
    retired: true,
    chance_best: expect.closeTo(0, 1),
  });
  const rows = box.csv("l/games.csv");
  expect([rows.length, new Set(rows.map(({ board, first, second }) => [board, first, second].join())).size]).toEqual([
    after.games,
    after.games,
  ]);
  const { leaderboard } = await league.show(folder, { anchor: "twin", where: "n>=50, k<4" });
  const chosen = rows.filter(({ n, k }) => n >= 50 && k < 4);
  expect(leaderboard.find(({ strategy }) => strategy === "twin")).toMatchObject({ elo: 0, elo_low: 0, elo_high: 0 });
  for (const { strategy, games } of leaderboard)
    expect(games).toBe(chosen.filter(({ first, second }) => [first, second].includes(strategy)).length);
  expect((await box.json(`replay l ${after.games}`)).steps.map(({ move }) => move).join(" ")).toBe(rows.at(-1).moves);
  expect((await box.inProcess("export l --format jsonl")).stdout.trim().split("\n")).toHaveLength(after.games);
  await box.refuses("league show l --where size>1", /no trait "size"; it has n, k/);
});

test("a cycle is pointed out, and a list of boards comes to an end", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    `export default { name: "hands", players: 2, board: (random) => random(), start: () => ({}), turn: ({ hands }) => (hands ? null : [0, 1]),
    moves: () => [0, 1, 2], play: (_, hands) => ({ hands }), score: ({ hands }, seat) => Number(hands?.[seat] === (hands?.[1 - seat] + 1) % 3) };`,
  );
  const bot = box.write("hand.mjs", 'export default { game: "hands", start: (_, { options }) => () => options.is };');
  const boards = box.write("boards.txt", Array.from({ length: 40 }, (_, i) => i).join("\n"));
  await box.json(`league add l ${bot}:is=0..2 --game ${game} --boards-file ${boards}`);
  const { notes, ending, games } = await box.json("league play l");
  expect([ending, games, notes[0]]).toEqual(["no-boards", 240, expect.stringMatching(/^There is a cycle/)]);
  const positions = box.csv("l/boards.csv").map(({ position }) => position);
  expect(
    new Set(box.csv("l/games.csv").map(({ board, first, second }) => [positions[board - 1], first, second].join()))
      .size,
  ).toBe(240);
});

test.for([
  ["hold:at=3 hold:at=8 hold:at=20 random --game pig --goal 40 --players 3 --rank-by margin", "hold:at=20"],
  ["consistent random minimax --game mastermind --rank-by score", "minimax"],
  ["always-defect grudger tit-for-tat always-cooperate --game prisoners-dilemma --rounds 30", "always-cooperate", -1],
])("a league of %s", async ([words, label, place = 0], { box }) => {
  await box.json(`league add l ${words}`);
  expect(labels(await box.json("league play l --games 1500")).at(place)).toBe(label);
  await box.json("report l");
  expect(box.read("l/report.html")).toMatch(/Rating by version.*Worst games/s);
});

test("a league under a referee program", async ({ box }) => {
  const referee = `cmd:sh "${join(ROOT, "e2e/fixtures/referees/ranks.sh")}" {seed} {players}`;
  await box.json([
    "league",
    "add",
    "l",
    `small=cmd:sh ${box.write("small.sh", "echo $SIZE")}`,
    "steady=cmd:echo 1",
    "--game",
    referee,
  ]);
  rmSync(box.path("small.sh"));
  expect((await box.json("league play l --games 80")).faults).toEqual([]);
  expect([
    labels(await box.json("league show l --where size=0"))[0],
    labels(await box.json("league show l --where size>1"))[0],
  ]).toEqual(["small", "steady"]);
});

const SLOW = ticketBot("", { setUp: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);" });

test("a bot joins while it plays, and a kill or a full disk loses no version", async ({ box }) => {
  await box.json(`league add l ${box.write("slow.js", SLOW)} random`);
  const playing = box.start("league play l --for 1m --workers 1");
  await until(() => existsSync(box.path("l/checkpoint.json")), "a checkpoint");
  await box.refuses("league play l", /in use by another run/);
  await box.json("league add l greedy");
  await until(
    async () => (await league.show(box.path("l"))).leaderboard.every(({ games }) => games > 0),
    "the newcomer's games",
  );
  playing.child.kill("SIGKILL");
  await playing.done;
  const { games } = await box.json("league show l");
  const full = await box.shell("ulimit -f 1; turneu league add l optimal || turneu league play l --games 100");
  expect([full.code, full.stderr]).toEqual([3, expect.stringMatching(/cannot write/)]);
  const resumed = await box.json("league play l --games 20");
  expect([resumed.games, box.csv("l/games.csv").length, labels(resumed).sort()]).toEqual([
    games + 20,
    games + 20,
    ["greedy", "random", "slow"],
  ]);
});

test.for([1, 2])("a stored league of format %i opens and plays on", async (format, { box }) => {
  cpSync(join(ROOT, `e2e/fixtures/league-${format}`), box.path("old"), { recursive: true });
  const shown = await box.json("league show old");
  const stored = box.csv("old/leaderboard.csv");
  expect(shown.leaderboard).toMatchObject(
    stored.map(({ strategy, elo, games, wins }) => ({
      strategy,
      // The ratings are fitted afresh from the stored games, and today's prior moves them by less than 5 Elo.
      elo: expect.closeTo(Number(elo), -1),
      games: Number(games),
      wins: Number(wins),
    })),
  );
  expect(await box.json("league play old --games 20")).toMatchObject({ games: shown.games + 20, faults: [] });
});

test("a program is frozen or refused, whatever way its command finds its files", async ({ box, need }) => {
  need("python3");
  box.write(
    "mybot/__main__.py",
    'import sys\nfor line in sys.stdin: print("L1" if line.startswith("move") else "ready", flush=True)',
  );
  await box.shell('mkdir -p env/bin && ln -s "$(command -v python3)" env/bin/python');
  const add = ["league", "add", "l", "cmd:env/bin/python -m mybot", "greedy"];
  await box.refuses(add, /No module named mybot.*--with FILE/s);
  await box.json([...add, "--with", "mybot"]);
  const loop = "loop=cmd:while read -r line; do case $line in move*) echo R1;; *) echo ready;; esac; done";
  expect((await box.turneu(["league", "add", "l", loop])).stderr).toMatch(/names no file of yours/);
  rmSync(box.path("mybot"), { recursive: true });
  expect((await box.json("league play l --games 20")).faults).toEqual([]);
});

test("under a referee, a frozen program reads its own copies", async ({ box }) => {
  box.write("referee.sh", 'echo "$(sh -c "$2") $(sh -c "$4")"');
  box.write("bot.sh", "cat score.txt");
  for (const score of ["9", "5"]) {
    box.write("score.txt", score);
    await box.json([
      "league",
      "add",
      "l",
      `v${score}=cmd:sh bot.sh`,
      "--with",
      "score.txt",
      "--game",
      "cmd:sh referee.sh",
    ]);
  }
  rmSync(box.path("score.txt"));
  await box.json("league play l --games 2");
  expect(box.csv("l/games.csv")[0]).toMatchObject({ first: "v9", first_score: "9", second_score: "5" });
});

test("a pairing that is always won rests, though the ratings take it for close", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    `const CHANCES = { "a b": 1, "a c": 0.45, "b c": 0.3 };
    export default { name: "uneven", players: 2, board: (random) => random(), start: (luck) => ({ luck }), turn: ({ names }) => (names ? null : [0, 1]),
    moves: () => ["a", "b", "c"], play: (state, names) => ({ ...state, names }),
    score: ({ luck, names }, seat) => (names ? Number(luck < CHANCES[names.toSorted().join(" ")] === names[seat] < names[1 - seat]) : 0) };`,
  );
  const bot = box.write("bot.mjs", 'export default { game: "uneven", start: (_, { options }) => () => options.is };');
  await box.json(`league add l a=${bot}:is=a b=${bot}:is=b c=${bot}:is=c --game ${game}`);
  const { pairings, notes } = await box.json("league play l --games 20000");
  expect(notes).toEqual([expect.stringMatching(/do not fit one scale/)]);
  const games = (one, other) => pairings.find(({ strategy, opponent }) => strategy === one && opponent === other).games;
  expect(games("a", "b")).toBeLessThan(3000);
  expect(games("a", "c")).toBeGreaterThan(8000);
});
