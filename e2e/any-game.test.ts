// Chance, simultaneous moves, secrets and the general opponents, as the author of a game meets them.
import { describe, expect } from "vitest";
import { compare, hunt, playGame, runTournament } from "../dist/harness/index.js";
import pig from "../games/pig.ts";
import { OWN_PROCESS, test, until } from "./sandbox.ts";

async function gamesOf(options) {
  const games = [];
  const result = await runTournament({ ...options, out: false, onGame: (game) => games.push(game) });
  return { ...result, games };
}

/** Each seat stakes 1 or 2 twice, and `play` itself rolls for it. */
const STAKES = `export default { name: "stakes", players: 2, board: () => 0, start: () => ({ scores: [0, 0], turns: 0 }),
  turn: ({ turns }) => (turns < 4 ? turns % 2 : null), moves: () => [1, 2], score: ({ scores }, seat) => scores[seat],
  play(state, stake, random) { state.scores[state.turns++ % 2] += stake * (1 + Math.floor(random() * 6)); return state; }, MORE };`;
const stakes = (more = "") => STAKES.replace("MORE", more);

const spy = (game, seen, name = "spy") => ({
  game,
  name,
  start(setup, { seat, players }) {
    return (view, turn) => {
      seen.push({ setup, seat, players, view, last: turn.lastMove, legal: turn.legal() });
      return turn.legal().at(-1);
    };
  },
});

describe("chance", () => {
  test("each seat has the same dice in every game on a board, and other dice on the next", async () => {
    const { games, distinct_boards } = await gamesOf({
      game: "pig",
      goal: 101,
      entrants: ["hold:at=5", "hold:at=30", "random"],
      boards: 3,
    });
    const diceOf = ({ moves }, seat) => {
      let state = pig.start({ goal: 101 }, { players: 2 });
      return moves.filter((word) => {
        const isOwn = state.isRolling && state.seat === seat;
        state = pig.play(state, Number(word) || word);
        return isOwn;
      });
    };
    const streams = games.flatMap((game) =>
      [0, 1].map((seat) => `${game.boardNumber} ${seat}: ${diceOf(game, seat).slice(0, 5)}`),
    );
    expect([new Set(streams).size, new Set(streams.map((text) => text.slice(5))).size, distinct_boards]).toEqual([
      6, 6, 3,
    ]);
  });

  test("dice inside play() are replayed and exported exactly, whatever the workers, and searches see through them", async ({
    box,
  }) => {
    const game = box.write("stakes.mjs", stakes());
    const run = `run random lookahead mcts:rollouts=100 --game ${game} --boards 40 --rank-by score`;
    const { leaderboard } = await box.json(`${run} --out a --workers 1`);
    await box.json(`${run} --out b --workers 2 --report`);
    expect(box.timeless("a")).toEqual(box.timeless("b"));
    expect(leaderboard.at(-1).strategy).toBe("random");
    const row = box.csv("a/games.csv")[76];
    const { steps } = await box.json("replay a 77");
    expect(steps.at(-1).scores).toEqual([Number(row.first_score), Number(row.second_score)]);
  });

  test("outcomes are in the record, the replay and the export", async ({ box }) => {
    await box.json("run hold:at=6 optimal --game pig --goal 12 --boards 12 --out p --report");
    const [{ moves, first_luck, second_luck, first_regret, first_score, second_score }] = box.csv("p/games.csv");
    const [{ value }] = box.csv("p/boards.csv");
    expect(first_score - second_score).toBeCloseTo(value - first_regret + (first_luck - second_luck), 7);
    const pips = moves.split(" ")[1];
    expect((await box.inProcess("replay p 1")).stdout).toMatch(
      new RegExp(`^1\\. hold:at=6 .*roll.*\\n2\\. .* ${pips}\\b`, "m"),
    );
    expect((await box.inProcess("export p")).stdout.split("\n")[2]).toBe(`1,1,2,,chance,,${pips},,`);
  });

  test("hunt finds a mistake whose dice come again", async () => {
    const found = await hunt({ bot: "hold:at=3", game: "pig", goal: 12 });
    const seed = Number(/--seed (\d+)/.exec(found.command)[1]);
    const again = await hunt({ bot: "hold:at=3", game: "pig", goal: 12, seed, board: JSON.stringify(found.board) });
    expect([found.mistake.move, found.mistake.best]).toEqual(["hold", "roll"]);
    expect([again.moves, again.mistake]).toEqual([found.moves, found.mistake]);
  });
});

describe("luck", () => {
  const small = { ...pig, options: { goal: 20 }, withOptions: undefined };
  const holding = (at) => ({
    game: "pig",
    name: `at${at}`,
    start:
      () =>
      ({ atStake }) =>
        atStake < at ? "roll" : "hold",
  });

  test("a comparison by margin goes by it, and takes fewer pairs", async () => {
    const options = { entrants: [holding(20), holding(16)], goal: 50, rankBy: "margin", out: false };
    const [plain, adjusted] = [
      await compare({ ...options, game: { ...small, evaluate: undefined } }),
      await compare({ ...options, game: small }),
    ];
    expect([plain.adjusted_margin, adjusted.adjusted_margin, adjusted.verdict]).toEqual([
      undefined,
      expect.any(Number),
      plain.verdict,
    ]);
    expect(adjusted.pairs).toBeLessThan(plain.pairs / 1.5);
  });
});

describe("simultaneous moves and secrets", () => {
  // From Axelrod's tests.
  test.for([
    [
      ["tit-for-tat", "always-defect"],
      [199, 204],
    ],
    [
      ["always-cooperate", "always-defect"],
      [0, 1000],
    ],
    [
      ["grudger", "win-stay-lose-shift"],
      [600, 600],
    ],
  ])("%s have their known scores", async ([bots, scores]) => {
    expect((await playGame({ game: "prisoners-dilemma", bots })).scores).toEqual(scores);
  });

  test("the second seat sees nothing of the first's move until both are in", async () => {
    const seen = [];
    await playGame({
      game: "prisoners-dilemma",
      rounds: 2,
      bots: ["always-cooperate", spy("prisoners-dilemma", seen)],
    });
    expect(seen.map(({ seat, players, view, last }) => [seat, players, view.played, last])).toEqual([
      [1, 2, ["", ""], undefined],
      [1, 2, ["C", "D"], ["C", "D"]],
    ]);
  });

  test("a hidden game shows a bot its view and its legal moves, and nothing else", async () => {
    const seen = [];
    const { moves } = await playGame({ game: "kuhn-poker", bots: ["always-bet", spy("kuhn-poker", seen)] });
    expect(seen).toEqual([
      { setup: {}, seat: 1, players: 2, view: { card: moves[1], bets: "b" }, last: undefined, legal: ["pass", "bet"] },
    ]);
  });

  test("a person is shown neither the other's card nor its waiting move", async ({ box }) => {
    const poker = await box.turneu("play always-bet --game kuhn-poker --second --seed 1", { input: "?\npass\n" });
    expect(poker.stdout.match(/cards .*?,/g)).toEqual([
      expect.stringMatching(/^cards \? [JQK],/),
      expect.stringMatching(/^cards \? [JQK],/),
    ]);
    expect(poker.stdout).not.toMatch(/Chance|Hint/);
    const { stdout } = await box.turneu("play always-defect --game prisoners-dilemma --rounds 1 --second", {
      input: "c\n",
    });
    expect(stdout).toMatch(/^(?:(?!plays).)*your move> c\nalways-defect plays D. Totals: you 0, always-defect 5/s);
  });

  test("a view keeps random, and gets the searches once it is said to hide nothing", async ({ box }) => {
    const veiled = box.write("veiled.mjs", stakes("view: ({ turns }) => turns"));
    expect((await box.json(`run a=random b=random --game ${veiled} --boards 30 --no-out`)).faults).toEqual([]);
    await box.refuses(
      `run mcts random --game ${veiled}`,
      /mcts cannot play stakes, whose view\(\) hides.*hidden: false/,
    );
    const open = box.write("open.mjs", stakes("view: ({ turns }) => turns, hidden: false"));
    expect((await box.json(`run mcts lookahead --game ${open} --boards 3 --no-out`)).faults).toEqual([]);
  });
});

describe("the general opponents", () => {
  test.for(["lookahead:depth=2", "mcts:rollouts=300"])("%s takes a win, stops a loss and beats random", async (bot) => {
    const first = async (opening) =>
      (await playGame({ game: "connect-four", bots: [bot, "random"], board: { opening } })).moves[0];
    expect([await first([2, 7, 2, 7, 2, 7]), await first([1, 6, 2, 6, 1, 6])]).toEqual(["2", "6"]);
    const { leaderboard } = await runTournament({
      game: "connect-four",
      entrants: [bot, "random"],
      boards: 15,
      out: false,
    });
    expect([leaderboard[0].strategy, leaderboard[0].score > 0.85]).toEqual([bot, true]);
  });

  test.for(["lookahead:depth=1", "mcts"])("%s defects in a single round, and rolls when one pip wins", async (bot) => {
    expect((await playGame({ game: "prisoners-dilemma", rounds: 1, bots: [bot, bot] })).moves).toEqual(["D", "D"]);
    const late = {
      ...pig,
      withOptions: undefined,
      start: () => ({ goal: 20, banked: [16, 19], seat: 0, atStake: 2, isRolling: false }),
    };
    expect((await playGame({ game: late, bots: [bot, "random"] })).moves[0]).toBe("roll");
  });
});

test("traits become columns, and bands that cover their values", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    stakes("board: (random) => ({ Size: random() - 0.5 }), traits: { size: ({ Size }) => Size }"),
  );
  const { breakdown } = await box.json(`run random lookahead --game ${game} --boards 300 --out t --report`);
  const sizes = box.csv("t/games.csv").map(({ size }) => Number(size));
  expect(breakdown).toHaveLength(10);
  for (const { low, high, games } of breakdown)
    expect(sizes.filter((size) => size >= low && size <= high)).toHaveLength(games);
  expect(box.read("t/report.html")).toContain("Score by size");
  await box.json(
    `run random lookahead --game ${game} --boards-file ${box.write("book.jsonl", '{"Size":7}\n{"Size":8}\n')} --out b`,
  );
  expect(box.csv("b/games.csv").map(({ size }) => size)).toEqual(["7", "7", "8", "8"]);
});

test.for([
  [
    'turn: ({ turns }) => (turns ? null : "chance"), chance: () => [[1, 0.5], [2, 0.4]]',
    /chance\(\) gave probabilities that sum to 0.9, not to 1/,
  ],
  ['turn: () => "chance"', /turn\(\) returned "chance", but the game has no chance\(\)/],
  ["turn: () => [0, 0]", /turn\(\) returned \[0,0\], with a seat twice/],
  ["turn: () => [0, 2]", /turn\(\) returned \[0,2\], which is no list of seats/],
  ["key: () => 1", /key\(\) gives "1" for states that go on differently/],
  ["key: ({ turns }) => turns", /key\(\) gives "3" for states that go on differently/],
  ["clone: (state) => ({ ...state })", /clone\(\) leaves a part shared/],
  ["clone: ({ turns }) => ({ turns, scores: [0, 0] })", /clone\(\) gives something other than a copy/],
  ["hidden: true", /a hidden game needs view/],
  ['viewText: () => "a\\nb"', /viewText\(\) must give one line/],
  ["traits: { moves: () => 1 }", /the trait moves needs another name/],
  ['traits: { size: () => "big" }', /the trait size failed: it must return a number/],
])("a game with %s is refused before the run", async ([member, message], { box }) => {
  await box.refuses(`run a=random b=random --game ${box.write("game.mjs", stakes(member))}`, message);
});

test("a game whose moves() loops is refused before the run", async ({ box }) => {
  const game = box.write("game.mjs", stakes("moves() { for (;;); }"));
  await box.refuses(
    `run a=random b=random --game ${game} --start-up-time 2s`,
    /moves\(\) has not returned within 2s/,
    OWN_PROCESS,
  );
});

test("a loop that only a late board reaches stops the run, and costs no bot a game", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    stakes(
      "board: (random) => random(), start: (share) => ({ scores: [0, 0], turns: 0, share }), moves({ share, turns }) { while (share < 0.001 && turns === 1); return [1, 2]; }",
    ),
  );
  const { code, stderr } = await box.turneu(
    `run mcts:rollouts=5 random --game ${game} --boards 100000 --move-time 1s --start-up-time 2s --workers 1 --out r`,
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(/moves\(\) has not returned on board \d+ within 2s/)]);
  expect(box.csv("r/faults.csv")).toEqual([]);
});

// list has no --start-up-time, so its row shows the default. Its loop sleeps, to leave the cores to other tests.
test.for([
  ["run --start-up-time 500ms", "500ms", "for (;;);"],
  ["league add mine random --start-up-time 500ms", "500ms", "for (;;);"],
  ["list", "10s", "for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);"],
])("%s says that a game loops while it loads, and Ctrl-C ends it", async ([command, allowance, loop], { box }) => {
  const started = box.start(`${command} --game ${box.write("game.mjs", `${loop} export default {};`)}`);
  const warning = `game.mjs: its code has not returned from loading within ${allowance}`;
  await until(() => started.stderr.includes(warning), "a warning", 60);
  started.child.kill("SIGINT");
  expect([(await started.done).code, box.list()]).toEqual([130, ["game.mjs"]]);
});

test("a drawing that loops stops the report, and leaves the run", async ({ box }) => {
  const { code, stderr } = await box.turneu(
    `run a=random b=random --game ${box.write("game.mjs", stakes("draw() { for (;;); }"))} --boards 3 --start-up-time 2s --out r --report`,
  );
  expect([code, stderr, box.csv("r/games.csv").length]).toEqual([
    2,
    expect.stringMatching(/draw\(\) has not returned/),
    6,
  ]);
});

test.for(["pig", "mastermind", "./heap.ts"])("turneu new writes working bots for %s", async (game, { box, need }) => {
  need("python3", "g++");
  await box.json("new game heap");
  for (const language of ["ts", "js", "python", "cpp"]) {
    const { commands } = await box.json(`new ${language}bot --game ${game} --language ${language}`);
    const { stdout } = await box.shell(
      `${commands[0]} --boards 5 --no-out --json ${game === "pig" ? "--goal 20" : ""}`,
    );
    expect(JSON.parse(stdout)).toMatchObject({ status: "finished", faults: [] });
  }
});
