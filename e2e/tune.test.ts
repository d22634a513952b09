import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { tune } from "../dist/harness/index.js";
import { OWN_PROCESS, ROOT, test, until } from "./sandbox.ts";

/** Each seat names a number, and the one nearer to the board's wins. That lies around 30. */
const NEAREST = `export default { name: "nearest", players: [1, 3], board: (random) => 20 + 20 * random(), setup: () => 0, hidden: true, view: () => 0,
  start: (target, { players }) => ({ target, players, named: [] }), turn: ({ named, players }) => (named.length < players ? named.length : null),
  check: (_, reply) => Number(reply), play: (state, move) => ({ ...state, named: [...state.named, move] }),
  score: ({ named, target }, seat) => -Math.abs((named[seat] ?? 0) - target) };`;
// The variable at the top would be overwritten if both sides shared an instance.
const bot = (before = "") => `let own; export default { game: "nearest", options: { guess: 80, style: "wild", idle: 1 },
  start(_, { options }) { own = options; return () => { ${before}; return own.guess + (own.style === "wild" ? 200 : 0); }; } };`;
const TUNE = "tune ./bot.mjs --game ./game.mjs --seed 1 --param guess=0.0..100.0 --param style=wild,calm";

function write(box, before) {
  box.write("game.mjs", NEAREST);
  box.write("bot.mjs", bot(before));
}

test.for(["--players 2", "--players 1 --rank-by score", "--players 3 --rank-by margin --against ./bot.mjs:style=calm"])(
  "it finds the best options with %s",
  async (flags, { box }) => {
    write(box);
    const { best, spec, options, check, games } = await box.json(
      `${TUNE} --param idle=1..9 ${flags} --games 6000 --no-out`,
    );
    expect([best.style, Math.abs(best.guess - 30) < 4, spec]).toEqual([
      "calm",
      true,
      `./bot.mjs:guess=${best.guess},style=calm,idle=${best.idle}`,
    ]);
    expect([options.map(({ matters }) => matters), check.verdict]).toEqual([[true, true, false], "stronger"]);
    expect(games).toBeGreaterThan(5800);
    expect(games).toBeLessThanOrEqual(6000);
  },
);

test("any workers, and a kill at any time, give the same duels and the same result", async ({ box }) => {
  write(box, "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5)");
  const command = `${TUNE} --players 2 --games 1000`;
  const whole = await box.json(`${command} --workers 2 --out whole --report`);
  const started = box.start(`${command} --workers 1 --out cut`);
  await until(() => existsSync(box.path("cut/duels.jsonl")) && box.read("cut/duels.jsonl").length > 4000, "some duels");
  started.child.kill("SIGKILL");
  await started.done;
  box.write("cut/duels.jsonl", box.read("cut/duels.jsonl").slice(0, -9));
  await box.json("report cut");
  expect(box.read("cut/report.html")).toContain("unfinished");
  await box.refuses("tune --resume cut --seed 2", /--seed cannot change/);
  const resumed = await box.json("tune --resume cut");
  expect([resumed.spec, resumed.headline, box.read("cut/candidates.csv")]).toEqual([
    whole.spec,
    whole.headline,
    box.read("whole/candidates.csv"),
  ]);
  expect(box.read("whole/report.html")).toMatch(/The tuning gained.*Strength against guess.*The path of style/s);
  box.write("bot.mjs", bot());
  await box.refuses("tune --resume cut", /code of the bot.* has changed/);
});

test.for([
  ["tickets", { n: 20 }, ({ tickets }) => ["L1", String(tickets)], 5],
  [
    "mastermind",
    { length: 1, colours: 20 },
    (_, { history }) => new Array(2).fill("123456789ABCDEFGHIJK"[history.length]),
    3,
  ],
])("the check has boards of %s that the tuning never saw", async ([game, flags, choose, fewest]) => {
  const seen = { tuning: new Set(), check: new Set() };
  let board = "";
  const start = (setup) => (view) => {
    const [move, known] = choose(setup, view);
    board = known;
    return move;
  };
  let phase = "tuning";
  const onProgress = ({ share }) => {
    if (share === 1) phase = "check";
  };
  const spy = {
    game,
    options: { x: 1 },
    start,
    end() {
      seen[phase].add(board);
    },
  };
  const { headline, check } = await tune({
    game,
    ...flags,
    bot: spy,
    param: "x=1..5",
    games: 400,
    out: false,
    onProgress,
  });
  expect([...seen.check].filter((each) => seen.tuning.has(each))).toEqual([]);
  expect(check.boards).toBeGreaterThanOrEqual(fewest);
  // It may have begun more boards than its verdict needed.
  expect(seen.check.size).toBeGreaterThanOrEqual(check.boards);
  expect(seen.tuning.size).toBeGreaterThanOrEqual(15);
  expect(headline).toMatch(/^No gain was shown/);
});

test("crashes and timeouts count as bad, and the summary says where they lie", async ({ box }) => {
  write(box, 'if (own.style === "wild") throw new Error("too wild"); while (own.guess > 80);');
  const { best, notes } = await box.json(
    `${TUNE} --from guess=60 --from style=calm --players 2 --rank-by margin --games 4000 --move-time 100ms --no-out`,
    OWN_PROCESS,
  );
  expect([best.style, Math.abs(best.guess - 30) < 5]).toEqual(["calm", true]);
  expect(notes.join(" ")).toMatch(/forfeited games.*too wild.*always did with style = wild.*guess from [89]/);
});

test("programs take their options in braces, also under a referee, and a best at the range's end is pointed out", async ({
  box,
}) => {
  write(box);
  const program = box.write(
    "bot.sh",
    'while read -r line; do case $line in move*) echo "$1";; *) echo ready;; esac; done',
  );
  const played = await box.json(
    [
      "tune",
      `cmd:sh ${program} {g}`,
      ..."--game ./game.mjs --players 2 --param g=40..60 --games 200 --no-out".split(" "),
    ],
    OWN_PROCESS,
  );
  expect([played.spec, played.notes[0]]).toEqual([
    "cmd:sh ./bot.sh 40",
    expect.stringMatching(/best g lies at the low end/),
  ]);
  const referee = `cmd:sh "${join(ROOT, "e2e/fixtures/referees/ranks.sh")}" {seed} {players}`;
  const refereed = await box.json(
    [
      "tune",
      "cmd:echo $(( ({r} - 2) * ({r} - 2) ))",
      "--game",
      referee,
      ..."--param r=1..7 --games 300 --check-boards 10 --no-out".split(" "),
    ],
    OWN_PROCESS,
  );
  expect(refereed.best).toEqual({ r: 2 });
});

test("--for ends in time, and bad input is refused with the cause", async ({ box }) => {
  write(box);
  const { status, games } = await box.json(`${TUNE} --players 2 --for 12s --workers 1 --no-out`);
  expect([status, games > 200]).toEqual(["finished", true]);
  await box.refuses(`${TUNE} --param gues=1..2`, /declares no such option; did you mean guess/);
  await box.refuses(["tune", "cmd:./bot {w}", "--param", "v=1..2"], /does not name \{v\}/);
  await box.refuses(`${TUNE} --games 20`, /too few to say anything about 2 options; it takes at least 200/);
  await box.refuses("tune noisy --param p=0.0..2.0", /--param p: "1.01" is not a number from 0 to 1/);
});

test("a stored tuning of format 1 opens and resumes", async ({ box }) => {
  cpSync(join(ROOT, "e2e/fixtures/tuning-1"), box.path("old"), { recursive: true });
  await box.json("report old");
  expect(box.read("old/report.html")).toContain("The tuning gained");
  expect(await box.json("tune --resume old")).toMatchObject({ status: "finished", games: 150, best: { p: 0 } });
});

test("a stored tuning of format 2 opens and takes a larger budget", async ({ box }) => {
  cpSync(join(ROOT, "e2e/fixtures/tuning-2"), box.path("old"), { recursive: true });
  const stored = box.read("old/duels.jsonl");
  await box.json("report old");
  expect(box.read("old/report.html")).toContain("No gain was shown");
  expect(await box.json("tune --resume old --games 400")).toMatchObject({ status: "finished", games: 400 });
  expect(box.read("old/duels.jsonl").startsWith(stored)).toBe(true);
});

test("the check plays the code that was tuned, though its file is edited meanwhile", async ({ box }) => {
  write(box, "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0.5)");
  const started = box.start(`${TUNE} --players 2 --games 1000 --out out --json`);
  await until(() => existsSync(box.path("out/duels.jsonl")), "a duel");
  for (const name of ["bot.mjs", "game.mjs"]) box.write(name, "half an edit");
  expect(JSON.parse((await started.done).stdout).check).toMatchObject({ verdict: "stronger", faults: [] });
});

test("a small budget still shows a large gain, and a single board is not called new", async ({ box }) => {
  const { check } = await box.json("tune noisy --param p=0.0..1.0 --from p=1 --games 400 --check-boards 30 --no-out");
  expect(check.verdict).toBe("stronger");
  const { headline } = await box.json(
    "tune lookahead --game connect-four --opening 0 --param depth=1..2 --games 300 --no-out",
  );
  expect(headline).toMatch(/further games on 1 distinct board/);
});

test.for(["--against tit-for-tat --against grudger", ""])(
  "by score it tunes and checks against the same opponents: %s",
  async (against, { box }) => {
    box.bring("greed.mjs");
    const command = `tune ./greed.mjs --game prisoners-dilemma --rounds 30 --param greed=0.0..1.0 --games 2000 --seed 1 ${against}`;
    const { best, check } = await box.json(`${command.trim()} --no-out`);
    expect(check.leaderboard.length).toBeGreaterThan(2);
    expect(check.verdict).toBe("stronger");
    if (against) expect(best.greed).toBeLessThan(0.03);
  },
);

test("each candidate has its own instance of the module", async ({ box }) => {
  box.bring("cached.mjs");
  const { best } = await box.json(
    "tune ./cached.mjs --game pig --goal 101 --param at=2..60 --games 8000 --seed 1 --no-out",
  );
  expect(best.at).toBeGreaterThanOrEqual(19);
  expect(best.at).toBeLessThanOrEqual(27);
});

test("threads that hold too many old instances make way for new ones, at no bot's cost", async ({ box }) => {
  box.bring("hill.mjs");
  const bot = box.write(
    "big.mjs",
    `import { appendFileSync } from "node:fs"; import { threadId } from "node:worker_threads";
    const table = new Uint8Array(2e6); appendFileSync("threads", threadId + " ");
    export default { game: "hill", options: { x: 1 }, start: (_, { options: { x } }) => () => table[0] - (x - 6) ** 2 };`,
  );
  const result = await box.json(
    `tune ${bot} --game ./hill.mjs --param x=0..9 --games 300 --workers 1 --no-out`,
    OWN_PROCESS,
  );
  expect([result.best, result.notes.join().includes("forfeited")]).toEqual([{ x: 6 }, false]);
  expect(new Set(box.read("threads").split(" ")).size).toBeGreaterThan(5);
});

test("a narrow peak at the defaults is found, and the range that is about as good holds the true best", async ({
  box,
}) => {
  box.bring("hill.mjs", "narrow-peak.mjs", "knob.mjs");
  const peak = await box.json("tune ./narrow-peak.mjs --game ./hill.mjs --param r=0..16 --param d=0..16 --no-out");
  expect(peak.best).toEqual({ r: 3, d: 2 });
  const [{ as_good, matters }] = (
    await box.json("tune ./knob.mjs --game ./hill.mjs --param w=0.001..10.0:log --no-out")
  ).options;
  expect([as_good[0] <= 3, as_good[1] >= 3, matters]).toEqual([true, true, true]);
});

test("a lost check keeps the old options, and the tuning goes on from any folder with more games and another range", async ({
  box,
}) => {
  box.bring("hill.mjs", "knob.mjs");
  const first = await box.json("tune ./knob.mjs --game ./hill.mjs --param w=8.0..9.0 --games 1000 --out deep/t");
  expect([first.best, first.spec]).toEqual([{ w: 0.5 }, "./knob.mjs:w=0.5"]);
  const rows = box.csv("deep/t/candidates.csv");
  await box.refuses("tune --resume deep/t --param w=1.0..9.0", /has played .* games; to go on.*--games/);
  const more = JSON.parse(
    (await box.shell("cd deep; turneu tune --resume t --param w=1.0..8.5 --games 3000 --json")).stdout,
  );
  expect([more.best.w, more.check.verdict, more.games > 2800]).toEqual([expect.closeTo(3, 0), "stronger", true]);
  expect(box.csv("deep/t/candidates.csv").slice(0, rows.length)).toEqual(rows);
  expect((await box.json("tune --resume deep/t")).best).toEqual(more.best);
});

test("a far wider range, and then a narrow one, each find the best", async ({ box }) => {
  box.bring("hill.mjs", "knob.mjs");
  await box.json("tune ./knob.mjs --game ./hill.mjs --param w=0.0..2.0 --games 400 --out t");
  expect((await box.json("tune --resume t --games 1000 --param w=0.0..1000.0")).best.w).toBeLessThan(11);
  expect((await box.json("tune --resume t --games 1600 --param w=2.0..4.0")).best.w).toBeCloseTo(3, 0);
  await box.refuses("tune --resume t --games 3000 --from w=1", /--from cannot change/);
});
