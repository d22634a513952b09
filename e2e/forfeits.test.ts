import { expect } from "vitest";
import { test } from "./sandbox.ts";

const rowOf = ({ leaderboard }, label) => leaderboard.find(({ strategy }) => strategy === label);
const order = ({ leaderboard }) => leaderboard.map(({ rank, strategy }) => `${rank} ${strategy}`);

test("a third bot's crashes leave two others the same results against each other", async ({ box }) => {
  box.bring("race.mjs", "bold.mjs", "safe.mjs", "weak-crash.mjs");
  box.write("weak.mjs", 'export default { game: "race", start: () => ({ n }) => (n < 3 ? "weak" : "done") };');
  const play = (third) => box.json(`run ./bold.mjs ./safe.mjs ${third} --game ./race.mjs --boards 300 --no-out`);
  const withCrashes = await play("./weak-crash.mjs");
  expect(withCrashes.pairings[0]).toEqual((await play("./weak.mjs")).pairings[0]);
  expect(withCrashes.headline).toMatch(/^bold wins.*ahead of safe: a clear lead/);
});

test("where a game lists no moves, a forfeit ends it, and the others rank by their scores so far", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    `export default { name: "sum", players: 3, board: () => 0, start: () => [], turn: (said) => (said.length < 6 ? said.length % 3 : null),
      check: (_, move) => Number(move), play: (said, move) => [...said, move],
      score: (said, seat) => said.reduce((sum, move, i) => sum + (i % 3 === seat ? move : 0), 0) };`,
  );
  const bot = box.write(
    "bot.mjs",
    'export default { game: "sum", options: { say: 0 }, start: (_, { options: { say } }) => (said) => { if (say === 9 && said.length > 2) throw 1; return say; } };',
  );
  const result = await box.json(`run a=${bot}:say=1 b=${bot}:say=5 c=${bot}:say=9 --game ${game} --boards 1 --no-out`);
  expect(result.leaderboard.map(({ strategy, mean_rank }) => [strategy, mean_rank])).toEqual([
    ["b", 1],
    ["a", 2],
    ["c", 3],
  ]);
});

test("one crash in thousands of games costs a bot next to nothing", async ({ box }) => {
  box.bring("rare.mjs");
  const result = await box.json("run ./rare.mjs random always-bet --game kuhn-poker --seed 1 --no-out");
  expect(order(result)).toEqual(["1 always-bet", "2 rare", "3 random"]);
  const { forfeits, mean_margin, ranked_mean } = rowOf(result, "rare");
  expect([forfeits, ranked_mean]).toEqual([1, expect.closeTo(mean_margin, 2)]);
});

test("a margin leaves out both games of a pair, and a bot that never moves has no regret", async ({ box }) => {
  box.bring("needs-two.mjs", "never.mjs");
  const perfect = await box.json("run optimal ./needs-two.mjs --boards 60 --n 1..30 --no-out");
  expect(rowOf(perfect, "needs-two")).toMatchObject({ forfeits: 3, mean_margin: 0 });
  const result = await box.json("run ./never.mjs random greedy --no-out");
  expect(rowOf(result, "never").mean_regret).toBe(null);
  expect(result.breakdown.filter((row) => row.strategy === "never" && row.mean_regret !== null)).toEqual([]);
});

test("players who reach the limit of moves draw, and identical results share a rank", async ({ box }) => {
  box.bring("stall.mjs");
  const result = await box.json("run optimal other=optimal random --game ./stall.mjs --boards 20 --out r");
  expect(order(result)).toEqual(["1 optimal", "1 other", "3 random"]);
  expect(result.notes).toContainEqual(expect.stringMatching(/^40 games reached the limit of moves/));
  expect(box.csv("r/games.csv")[0]).toMatchObject({ winner: "draw", reason: "move-limit" });
  expect((await box.inProcess("replay r 1")).stdout).toMatch(/The limit of moves was reached. A draw/);
});

test("a league at a table ends, with the version that always forfeits last", async ({ box }) => {
  box.bring("race.mjs", "bold.mjs", "safe.mjs");
  // It must get through a game against itself to be added at all.
  box.write(
    "frail.mjs",
    'export default { game: "race", start: () => ({ n, pts }) => { if (pts.some((p) => ![0, 1, 20].includes(p))) throw 1; return n < 3 ? "weak" : "done"; } };',
  );
  await box.json("league add l ./frail.mjs ./bold.mjs ./safe.mjs --game ./race.mjs");
  const result = await box.json("league play l");
  expect(result.ending).toBe("settled");
  expect(rowOf(result, "frail")).toMatchObject({ rank: 3, chance_best: 0 });
});

test("a league rates versions that fit no one scale as a round robin does", async ({ box }) => {
  await box.json("league add l random always-bet honest equilibrium --game kuhn-poker --seed 3");
  const league = await box.json("league play l");
  for (const [label, margin] of Object.entries({
    "always-bet": 0.18,
    equilibrium: 0.17,
    honest: 0.03,
    random: -0.38,
  })) {
    expect(rowOf(league, label).rating).toBeCloseTo(margin, 1);
  }
});

test("a game for one ranks by its score, and says when the result is exact", async ({ box }) => {
  const run = async (entrants) => box.json(`run ${entrants} --game mastermind --length 3 --boards all --no-out`);
  const exact = await run("minimax consistent");
  expect([exact.rank_by, exact.headline]).toEqual(["score", expect.stringMatching(/so that is exact\.$/)]);
  expect((await run("minimax random")).headline).not.toMatch(/exact/);
});

test("a comparison gives a verdict when its list of boards ends", async ({ box }) => {
  await box.json("run greedy random --boards 50 --out r");
  expect(await box.json("compare optimal random --boards-file r/boards.csv --rank-by margin --no-out")).toMatchObject({
    verdict: "stronger",
    at_end_of_list: true,
    pairs: 50,
  });
});

test("by score, two bots are compared against common opponents", async ({ box }) => {
  const compare = "compare tit-for-tat always-defect --game prisoners-dilemma --rounds 10";
  const named = await box.json(`${compare} --against grudger --out c`);
  // Against grudger, cooperating scores 30, and defecting 5 and then 1 in each round.
  expect(named).toMatchObject({ verdict: "stronger", lead: 16 });
  expect(named.leaderboard.map(({ strategy }) => strategy)).toEqual(["tit-for-tat", "always-defect", "grudger"]);
  expect((await box.json("run --resume c")).lead).toBe(16);
  expect((await box.json(`${compare} --max-boards 2 --no-out`)).leaderboard.length).toBeGreaterThan(3);
  await box.refuses("compare minimax random --game mastermind --against entropy", /played alone/);
});

test.for(["margin", "score"])(
  "a gauntlet by %s does not flatter the entrant who also meets the weak",
  async (by, { box }) => {
    box.bring("never.mjs");
    const command = `run greedy optimal random ./never.mjs --format gauntlet --rank-by ${by} --boards 30 --n 5..20 --no-out`;
    expect(order(await box.json(command))).toEqual(["1 optimal", "2 greedy", "3 random", "4 never"]);
  },
);

test("a comparison against others charges forfeits as its leaderboard does", async ({ box }) => {
  const bot = box.write(
    "flaky.mjs",
    'export default { start: (_, { random }) => () => (random() < 0.05 ? "no" : "L1") };',
  );
  const result = await box.json(
    `compare ${bot} greedy --against optimal --rank-by margin --n 5..9 --boards 40 --no-out`,
  );
  const [flaky, greedy] = ["flaky", "greedy"].map((label) => rowOf(result, label));
  expect(flaky.forfeits).toBeGreaterThan(0);
  expect(result.lead).toBeCloseTo(flaky.ranked_mean - greedy.ranked_mean, 3);
});

test("a stand-in's moves are not given as those of the bot that forfeited", async ({ box }) => {
  box.bring("race.mjs", "bold.mjs", "safe.mjs");
  box.write("out.mjs", 'export default { game: "race", start: () => () => "nonsense" };');
  await box.json("run ./bold.mjs ./safe.mjs ./out.mjs --game ./race.mjs --boards 1 --out r");
  const { steps, players } = await box.json("replay r 1");
  expect(new Set(steps.filter(({ standIn }) => standIn).map(({ seat }) => players[seat]))).toEqual(new Set(["out"]));
  expect((await box.turneu("export r --format moves")).stdout).toMatch(/,bold,(?!.*,out,)/s);
});
