import { describe, expect } from "vitest";
import { compare, runTournament } from "../dist/harness/index.js";
import { caseFile, test, ticketBot } from "./sandbox.ts";

const load = async (name) => (await import(caseFile(name))).default;
const kuhn = await load("kuhn.mjs");
const alwaysBets = { ...(await load("always-bets.mjs")), name: "always-bets" };
const equilibrium = { ...(await load("equilibrium.mjs")), name: "equilibrium" };
const bot = (name, choose) => ({ name, start: (setup) => (view) => choose(view, setup) });
const crash = () => {
  throw new Error("oops");
};
const order = ({ leaderboard }) => leaderboard.map(({ strategy }) => strategy);
const run = (options) => runTournament({ out: false, ...options });

describe("what counts", () => {
  const entrants = [alwaysBets, equilibrium];

  test("wins by default, with a word when the margin disagrees", async () => {
    const result = await run({ game: kuhn, entrants, boards: 3000 });
    expect([order(result)[0], result.rank_by]).toEqual(["always-bets", "wins"]);
    expect(result.notes).toContainEqual(
      expect.stringMatching(/always-bets wins more games, but equilibrium has the better margin.*--rank-by margin/),
    );
  });

  test("the flag, or else the game, decides the rank, the headline, the knockout and a comparison", async () => {
    const byMargin = { ...kuhn, rankBy: "margin" };
    expect((await run({ game: kuhn, entrants, boards: 3000, rankBy: "margin" })).headline).toMatch(
      /^equilibrium wins with a mean margin of \+0.1.*a clear lead/,
    );
    expect(order(await run({ game: byMargin, entrants, rankBy: "wins" }))[0]).toBe("always-bets");
    expect((await run({ game: byMargin, entrants, format: "knockout" })).bracket).toMatchObject([
      { winner: "equilibrium", decided_by: "margin" },
    ]);
    expect(await compare({ game: byMargin, entrants, out: false })).toMatchObject({ verdict: "not-stronger" });
    expect(await compare({ game: byMargin, entrants: entrants.toReversed(), out: false })).toMatchObject({
      verdict: "stronger",
    });
    await expect(run({ game: kuhn, entrants, rankBy: "regret" })).rejects.toThrow(/needs a solver/);
  });

  test("a dilemma is ranked by each bot's own total", async () => {
    const game = {
      name: "dilemma",
      players: 2,
      board: () => 0,
      start: () => [],
      turn: (moves) => (moves.length < 20 ? moves.length % 2 : null),
      moves: () => ["c", "d"],
      play: (moves, move) => [...moves, move],
      view: (moves, seat) => moves.slice(0, moves.length & ~1).filter((_, i) => i % 2 !== seat),
      score: (moves, seat) =>
        moves.reduce(
          (sum, move, i) => sum + (i % 2 === seat ? { cc: 3, cd: 0, dc: 5, dd: 1 }[move + moves[i ^ 1]] : 0),
          0,
        ),
    };
    const entrants = [
      bot("defector", () => "d"),
      ...["one", "other"].map((name) => bot(name, (seen) => seen.at(-1) ?? "c")),
    ];
    const byWins = await run({ game, entrants, boards: 20 });
    expect([order(byWins)[0], byWins.notes.at(-1)]).toEqual([
      "defector",
      expect.stringMatching(/one has the better score/),
    ]);
    expect((await run({ game, entrants, boards: 20, rankBy: "score" })).leaderboard).toMatchObject([
      { mean_score: 19.5 },
      { mean_score: 19.5 },
      { strategy: "defector", mean_score: 14 },
    ]);
  });

  test.for(["margin", "score"])("a bot that crashes in its bad games gains nothing by %s", async (rankBy) => {
    const cheat = bot("cheat", ({ card }) => (card === 0 ? crash() : "b"));
    const options = { game: kuhn, entrants: [cheat, equilibrium], rankBy, out: false };
    const result = await run(options);
    expect(result.leaderboard).toMatchObject([{ strategy: "equilibrium" }, { strategy: "cheat" }]);
    expect(result.leaderboard[1].ranked_high).toBeLessThan(0);
    expect(result.notes).toContainEqual(
      expect.stringMatching(/forfeit counts as the worst finished (margin \(-4|score \(-2)\)/),
    );
    expect((await run({ ...options, format: "knockout" })).bracket).toMatchObject([
      { winner: "equilibrium", decided_by: "margin" },
    ]);
    expect(await compare({ ...options, require: "not-weaker" })).toMatchObject({ passed: false, clearly_weaker: true });
    expect((await compare({ ...options, entrants: [equilibrium, cheat] })).verdict).toBe("stronger");
  });

  test("a comparison by margin stops at the same pair on any workers, and a finished run can be ranked anew", async ({
    box,
  }) => {
    const pairs = async (flags) => (await box.json(`compare noisy greedy --rank-by margin ${flags}`)).pairs;
    expect(await pairs("--workers 1")).toBe(await pairs("--workers 2"));
    await box.json("run greedy noisy:p=0.2 --boards 20 --out out");
    expect(await box.json("run --resume out --rank-by regret")).toMatchObject({ rank_by: "regret", games: 40 });
  });
});

test.for([
  ["both crash", [crash, crash], /new forfeited \d+ and old \d+ of/],
  ["the old one crashes", [() => "L1", crash], /old forfeited every game/],
])("a gate fails and says why when %s", async ([, choosers, why]) => {
  const entrants = ["new", "old"].map((name, i) => bot(name, choosers[i]));
  expect(await compare({ entrants, n: "5..9", k: 1, require: "not-weaker", out: false })).toMatchObject({
    verdict: "inconclusive",
    passed: false,
    sentence: expect.stringMatching(why),
  });
});

describe("intervals", () => {
  test("repeated boards are counted, and repeated games pointed out", async () => {
    const four = await load("four.mjs");
    const columns = [0, 1, 2, 3].map((from) =>
      bot(`from ${from}`, ({ columns }) =>
        [0, 1, 2, 3, 4, 5, 6].map((i) => (from + i) % 7).find((column) => columns[column].length < 6),
      ),
    );
    expect(await run({ game: four, plies: 0, boards: 100, entrants: columns })).toMatchObject({
      distinct_boards: 1,
      headline: "from 0, from 1, from 2 and from 3 are level at the top.",
      notes: [expect.stringMatching(/12 distinct games.*for that board only.*--plies/)],
    });
    expect(await run({ game: four, plies: 0, boards: 100, entrants: ["a=random", "b=random"] })).toMatchObject({
      distinct_boards: 1,
      notes: [],
    });
    expect(await run({ game: "mastermind", boards: 4000, entrants: ["consistent"] })).toMatchObject({
      distinct_boards: 1296,
      notes: [expect.stringMatching(/repeats/)],
    });
  });

  test("a comparison has one interval for its lead, and two pairs have none", async () => {
    const { leaderboard, elo_low, elo_high } = await compare({ entrants: ["optimal", "greedy"], out: false });
    expect(2 * leaderboard[0].elo_low).toBeCloseTo(elo_low, 0);
    expect(-2 * leaderboard[1].elo_low).toBeCloseTo(elo_high, 0);
    expect(await compare({ entrants: ["optimal", "greedy"], boards: 2, out: false })).toMatchObject({
      ...{ elo_low: null, los: null },
      leaderboard: [{ elo_low: null, margin_low: null }, {}],
    });
  });
});

test("a headline leaves out nothing that would change it", async () => {
  const quitter = bot("quitter", ({ history }) => (history.length > 0 ? crash() : "1"));
  const solo = await run({ game: "mastermind", length: 1, colours: 4, entrants: [quitter] });
  expect(solo.headline).toBe("quitter averages 1 guesses a game where it finished (it forfeited 3 of 4 games).");
  expect((await run({ entrants: ["a=optimal", "b=optimal"], format: "knockout", boards: 3 })).headline).toMatch(
    /^a wins the knockout, but only on seeding/,
  );
  expect((await run({ entrants: ["optimal", "random"], boards: 3 })).headline).toMatch(
    /^optimal leads .*too few boards to tell/,
  );
});

describe("blame", () => {
  const noise = () => Math.floor(Math.random() * 3);

  test.for([
    ["board", { board: () => [noise(), noise()] }],
    ["start", { start: (cards) => ({ cards: [cards[0], Math.random()], bets: "" }) }],
    ["play", { play: ({ bets }, move) => ({ cards: [noise(), noise()], bets: bets + move }) }],
    ["moves", { moves: () => (noise() ? ["p", "b"] : ["b", "p"]) }],
    ["view", { view: () => Math.random() }],
    ["score", { score: () => Math.random() }],
  ])("a game whose %s() does not repeat is refused before the run", async ([member, change]) => {
    await expect(run({ game: { ...kuhn, ...change }, entrants: [alwaysBets, equilibrium] })).rejects.toThrow(
      `the game kuhn: ${member}() gives different results`,
    );
  });

  const counting = {
    name: "count",
    players: 1,
    board: () => 3,
    start: (left) => left,
    turn: (left) => (left > 0 ? 0 : null),
    score: () => 1,
  };
  test.for([
    [
      "text",
      "t1",
      {
        moves: () => [{ take: 1 }],
        moveText: ({ take }) => `t${take}`,
        check: (_, reply) => ({ take: Number(reply.slice(1)) }),
        play: (left, { take }) => left - take,
      },
    ],
    [
      "numbers",
      1,
      { check: (_, reply) => (Number.isInteger(reply) ? reply : crash()), play: (left, take) => left - take },
    ],
  ])("a game whose check takes only %s plays, and is reported", async ([, reply, members], { box }) => {
    const options = {
      game: { ...counting, ...members },
      entrants: [bot("one", () => reply)],
      boards: 2,
      out: box.path("out"),
      report: true,
    };
    expect(await runTournament(options)).toMatchObject({ faults: [], report: box.path("out/report.html") });
  });

  test("moves that do not read back are refused, and so is a board that the game rejects", async ({ box }) => {
    box.bring("takes-one.mjs", "check-refuses-text.mjs", "four.mjs");
    await box.refuses(
      "run ./takes-one.mjs --game ./check-refuses-text.mjs --report",
      /check\(\) must read back a move's text/,
    );
    box.write("book.jsonl", '{"position":[1]}\n\n{"position":[9]}\n');
    await box.refuses(
      "run a=random b=random --game ./four.mjs --boards-file book.jsonl",
      /book.jsonl, line 3: the game four: start\(\) failed/,
    );
  });

  test("a report that fails leaves the leaderboard, and a replay draws each position", async ({ box }) => {
    box.bring("four.mjs");
    box.write(
      "game.mjs",
      'import four from "./four.mjs"; export default { ...four, draw: ({ discs }) => discs.toFixed(process.env.DIGITS) + " discs" };',
    );
    const { code, stdout, stderr } = await box.turneu(
      "run a=random b=random --game ./game.mjs --boards 2 --out out --report",
      { env: { DIGITS: "-1" } },
    );
    expect([code, stdout, stderr]).toEqual([
      2,
      expect.stringMatching(/strategy.*Results: out/s),
      expect.stringMatching(/draw\(\) failed/),
    ]);
    expect((await box.turneu("replay out 1")).stdout).toMatch(
      /4 discs\n\n1. a plays \d\n +5 discs\n\n2. b plays \d\n +6 discs/,
    );
  });

  test.for(["", " --isolate"])(
    "an option that a bot does not declare, or of another type, gets a warning%s",
    async (flag, { box }) => {
      box.bring("weights.ts");
      expect(
        (
          await box.inProcess(`run ./weights.ts:op=0.9 ./weights.ts:opp=0.1,0.5,next=1..2 --boards 1${flag}`)
        ).stderr.split("\n"),
      ).toEqual([
        'warning: ./weights.ts: it declares no option "op"; did you mean opp?',
        'warning: ./weights.ts: the option opp is a number by default, but "0.1,0.5" arrives as text',
        "",
      ]);
    },
  );

  test("a person sees only their own view", async ({ box }) => {
    box.bring("kuhn.mjs", "always-bets.mjs");
    const shown = async (cards) =>
      (await box.turneu(`play ./always-bets.mjs --game ./kuhn.mjs --second --position ${cards}`, { input: "?\n" }))
        .stdout;
    expect(await shown("[0,1]")).toContain('{"card":1,"bets":"b"}');
    expect(await shown("[0,1]")).toBe(await shown("[2,1]"));
  });

  // Its first move lasts longer than the limit, but two loops on the same core leave it only a third of that time.
  // They begin once it is loaded, so that they do not slow the command's start as well.
  const work =
    'if (!existsSync("worked")) { for (const until = Date.now() + 600; Date.now() < until; ); writeFileSync("worked", ""); }';
  const top = 'import { existsSync, writeFileSync } from "node:fs"; writeFileSync("loaded", "");';

  test.for(["", "--isolate"])("a game lost to a busy machine is played again %s", async (flag, { box, need }) => {
    need("taskset", "setsid");
    box.write("bot.js", ticketBot(work, { top }));
    const { stdout, stderr } =
      await box.shell(`taskset -cp $(grep -oP 'Cpus_allowed_list:\\s*\\K\\d+' /proc/self/status) $$ > /dev/null
      for loop in 1 2; do setsid timeout 60 sh -c 'until [ -e loaded ]; do sleep 0.05; done; until [ -e worked ]; do :; done' & done
      turneu run ./bot.js greedy --boards 1 --n 4 --move-time 500ms --workers 1 --json ${flag}; wait`);
    expect(JSON.parse(stdout), stderr).toMatchObject({
      faults: [],
      replayed_games: 1,
      notes: [expect.stringMatching(/machine was busy.* 1 time /)],
    });
  });
});
