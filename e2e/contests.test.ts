// Referees as real contests have them, and contests for one player.
import { join } from "node:path";
import { expect } from "vitest";
import { OWN_PROCESS, ROOT, test } from "./sandbox.ts";

const words = (flags) => flags.split(" ");
const referee = (box, body, args = "{seed} {players}") => ["--game", `cmd:sh ${box.write("referee.sh", body)} ${args}`];
const GOOD_AND_BAD = ["good=cmd:good", "bad=cmd:bad"];
const labels = ({ leaderboard }) => leaderboard.map(({ strategy }) => strategy);

test("a map's size is never taken for the scores", async ({ box }) => {
  const game = referee(box, 'echo 20 20; if [ $2 = good ]; then echo "1 1 90\n2 2 89"; else echo "1 2 89\n2 1 90"; fi');
  const compare = ["compare", "cmd:bad", "cmd:good", ...game, ...words("--require not-weaker --no-out")];
  await box.refuses(compare, /8 bare numbers.*\n {2}20 20\n.*--result/s);
  const ranks = ["--result", String.raw`^\d+ (\d+) \d+$`, "--best", "lowest"];
  expect(await box.json([...compare, ...ranks], { code: 1 })).toMatchObject({ passed: false, clearly_weaker: true });
});

test("a referee that draws its own seed needs --unseeded, and that seed is kept", async ({ box }) => {
  box.write("args", "");
  const run = [
    "run",
    ...GOOD_AND_BAD,
    ...referee(box, 'echo "$*" > args; echo 1 2; echo seed=$$', ""),
    "--boards",
    "2",
  ];
  await box.refuses([...run, "--no-out"], /played the seed \d+ instead of.*\{seed\}.*--unseeded/);
  await box.json([...run, ...words("--unseeded --out r")]);
  expect(box.read("args")).not.toContain("seed");
  const seeds = box.csv("r/games.csv").map(({ seed }) => seed);
  expect([new Set(seeds).size, await box.json("replay r 3")]).toMatchObject([4, { seed: seeds[2], command: null }]);
});

test("the referee's order stands, whoever it blames", async ({ box }) => {
  const game = referee(box, 'if [ $2 = good ]; then echo "-1 -70"; else echo "-70 -3"; fi');
  const { leaderboard } = await box.json([
    "run",
    ...GOOD_AND_BAD,
    ...game,
    ...words("--boards 3 --rank-by margin --out r"),
  ]);
  expect(leaderboard[0]).toMatchObject({ strategy: "good", wins: 6, forfeits: 3, mean_margin: 68, ranked_mean: 68 });
  const recounted = await box.json("run --resume r --rank-by wins");
  expect(recounted.leaderboard.map(({ wins, forfeits }) => [wins, forfeits])).toEqual([
    [6, 3],
    [0, 0],
  ]);
});

test.for([
  "4611686018427388123\n-8070450532247928001\n7\n",
  "seed=4611686018427388123 # lost\r\nseed=-8070450532247928001\r\n\r\n007 // short\r\n",
  '[4611686018427388123, "-8070450532247928001",\n 7]',
  '{"seed": 4611686018427388123}\n{"seed": -8070450532247928001}\n{"seed": 7}',
])("the seeds in %j reach the referee whole", async (list, { box }) => {
  const game = referee(box, "echo $1 >> seen; echo 1 2; echo seed=$1");
  await box.json([
    "run",
    ...GOOD_AND_BAD,
    ...game,
    "--boards-file",
    box.write("seeds.txt", list),
    ...words("--workers 1 --out r"),
  ]);
  const seeds = ["4611686018427388123", "-8070450532247928001", "7"];
  expect([...new Set(box.read("seen").trim().split("\n"))]).toEqual(seeds);
  expect(box.csv("r/boards.csv").map(({ seed }) => seed)).toEqual(seeds);
});

test("in the old mode turneu starts and times the bots", async ({ box, need }) => {
  need("python3");
  const old = (args) => [
    "--game",
    `cmd:python3 "${join(ROOT, "e2e/fixtures/referees/old-mode.py")}" ${args}`,
    "--old-mode",
  ];
  const bot = (answer) => `cmd:while read turn; do ${answer}; done`;
  const bots = [
    `slow=${bot("[ $turn = 2 ] && sleep 60; echo 9")}`,
    `rude=${bot("[ $turn = 2 ] && echo no || echo 5")}`,
    `calm=${bot("echo 1")}`,
  ];
  const result = await box.json([
    "run",
    ...bots,
    ...old(""),
    ...words("--players 3 --boards 1 --move-time 500ms --out r"),
  ]);
  expect(labels(result)).toEqual(["rude", "calm", "slow"]);
  expect(result.faults.map(({ strategy, reason }) => [strategy, reason]).sort()).toEqual([
    ["rude", "crash"],
    ["slow", "timeout"],
  ]);
  expect(result.leaderboard[1].mean_game_us).toBeGreaterThan(0);
  const blind = ["run", bots[2], `same=${bot("echo 1")}`, ...old("--no-seeds"), ...words("--boards 1 --no-out")];
  await box.refuses(blind, /###Seed.*--unseeded/);
  expect((await box.json([...blind, "--unseeded"])).leaderboard[0].draws).toBe(2);
});

test("logs are kept as asked, and replay lists the worst games", async ({ box }) => {
  const game = referee(
    box,
    'echo "map $1" > $4; echo chat >&2; [ $2 = good ] && echo 5 $1 || echo $1 5',
    "{seed} {players} {log}",
  );
  await box.json(["run", ...GOOD_AND_BAD, ...game, ...words("--seeds 4..7 --keep-logs losses --out r")]);
  const { worst } = await box.json("replay r");
  expect(worst[0]).toMatchObject({ strategy: "good", game: 7, seed: 7, score: 5, against: [7] });
  expect(worst[0].logs.map((log) => box.read(log))).toEqual(["map 7\n", "5 7\nchat\n"]);
  expect(worst.filter(({ strategy, logs }) => strategy === "good" && logs.length > 0)).toHaveLength(4);
  expect(worst[4].logs).toEqual([]);

  // A run that replaces this one must not leave these logs beside its own games.
  box.write("r/logs/notes.txt", "mine");
  await box.json("run --boards 4 --out r --force");
  expect(box.list("r/logs")).toEqual(["notes.txt"]);
});

test("a league's game plays again from a folder with a space in its name", async ({ box }) => {
  const game = referee(box, "echo $($2) $($3)");
  box.write("one.sh", "echo 1");
  box.write("two.sh", "echo 2");
  await box.json(["league", "add", "my league", "cmd:sh one.sh", "cmd:sh two.sh", ...game]);
  await box.json(["league", "play", "my league", "--games", "2"]);
  const { command, cwd } = await box.json(["replay", "my league", "1"]);
  expect((await box.shell(`cd '${cwd}' && ${command}`)).stdout).toBe("1 2\n");
});

/** The input is a case's size, and the score is what the solver answers. */
function tester(box, cases) {
  for (let seed = 0; seed < cases; seed++)
    box.write(`in/${String(seed).padStart(4, "0")}.txt`, `${seed === 0 ? 100000 : 100}\n`);
  box.write("tester.sh", 'read n; echo "[DATA] n = $n" >&2; answer=$(echo $n | "$1") && echo "Score = $answer" >&2');
  return ["--game", "cmd:sh tester.sh {p1} < in/{seed:4}.txt", "--seeds", `0..${cases - 1}`];
}
const solver = (formula) => `cmd:read n; echo $((${formula}))`;
const STEADY = `steady=${solver("n > 100 ? n / 2 : n")}`;
const BIG = `big=${solver("n > 100 ? n : n / 4")}`;

test("solvers are ranked by their share of each case's best, and a failed case counts 0", async ({ box }) => {
  const frail = "frail=cmd:read n; [ $n = 100 ] && echo 50";
  const run = ["run", frail, STEADY, BIG, ...tester(box, 10)];
  const { leaderboard, breakdown } = await box.json([...run, ...words("--out r --report")]);
  expect(leaderboard.map(({ strategy, mean_relative, forfeits }) => [strategy, mean_relative, forfeits])).toEqual([
    ["steady", 95, 0],
    ["frail", 45, 1],
    ["big", 32.5, 0],
  ]);
  expect([breakdown[0].by, Number(box.csv("r/games.csv")[1].time_us) > 0]).toEqual(["n", true]);
  expect((await box.json("replay r")).worst.find(({ strategy }) => strategy === "steady").seed).toBe(0);
  const lowest = await box.json([...run, ...words("--best lowest --no-out")]);
  expect(lowest.leaderboard.map(({ mean_relative }) => mean_relative)).toEqual([95, 45, 32.5]);
  expect(labels(lowest)[0]).toBe("big");
});

test("a solver gets the arguments that its tester adds", async ({ box }) => {
  const run = ["run", "cmd:echo Score =", "--game", "cmd:{p1} {seed}", ...words("--seeds 7 --no-out")];
  expect((await box.json(run)).leaderboard[0].mean_score).toBe(7);
});

test("a broken tester and negative scores are errors", async ({ box }) => {
  await box.refuses(
    ["run", STEADY, "--game", "cmd:./missing {p1} {seed}", "--no-out"],
    /no score in any of its first.*not found/s,
  );
  await box.refuses(["run", solver("-n"), ...tester(box, 2), "--no-out"], /use --rank-by score/);
  await box.refuses("run --rank-by relative", /is for one player/);
});

test("compare and tune work on a list of seeds", async ({ box }) => {
  const seeds = tester(box, 50);
  expect((await box.json(["compare", STEADY, BIG, ...seeds, "--no-out"])).verdict).toBe("stronger");
  const tune = ["tune", solver("n * (40 - ({x} - 6) * ({x} - 6))"), "--param", "x=1..9", "--from", "x=1"];
  expect((await box.json([...tune, ...seeds, ...words("--games 300 --no-out")], OWN_PROCESS)).best).toEqual({ x: 6 });
});

test("in a league each solver plays each seed once, and a new best changes every relative score", async ({ box }) => {
  await box.json(["league", "add", "l", STEADY, ...tester(box, 10)]);
  await box.json("league play l --games 4");
  await box.json(["league", "add", "l", BIG]);
  expect(await box.json("league play l")).toMatchObject({ played: 16, ending: "complete" });
  await box.shell("rm -r in tester.sh");
  await box.json(["league", "add", "l", `double=${solver("2 * n")}`]);
  const { played, leaderboard } = await box.json("league play l");
  expect([played, leaderboard.map(({ mean_relative }) => mean_relative)]).toEqual([10, [100, 47.5, 16.25]]);
  expect(box.csv("l/boards.csv")).toHaveLength(10);
  expect((await box.json(["league", "show", "l", "--where", "n>100"])).games).toBe(3);
  await box.json("report l");
});

test("a number that the referee first reports in a late game is kept", async ({ box }) => {
  const late = '{"ranks":[0,1],"test_data":{"size":7},"player_data":[{"hp":3},{"hp":4}]}';
  const body = `if [ $1 -ge 29 ]; then echo '${late}'; else echo '{"ranks":[0,1],"test_data":{"early":1}}'; fi`;
  const flags = words("--seeds 1..30 --out r --report --json");
  const { stderr } = await box.turneu(["run", ...GOOD_AND_BAD, ...referee(box, body), ...flags]);
  expect(stderr).not.toMatch(/not kept/);
  const cells = box
    .csv("r/games.csv")
    .map((row) => [row.early, row.size, row.first_hp, row.second_hp, row.first_score]);
  expect(cells).toEqual([...Array(56).fill(["1", "", "", "", "1"]), ...Array(4).fill(["", "7", "3", "4", "1"])]);
  expect(box.read("r/breakdown.csv")).toMatch(/size,7/);
  expect((await box.inProcess("export r --format jsonl")).stdout.trim().split("\n")).toHaveLength(60);
});
