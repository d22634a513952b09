// Games that a referee program plays.
import { join } from "node:path";
import { expect } from "vitest";
import { isAlive, ROOT, test, until } from "./sandbox.ts";

const BIDS = `cmd:python3 "${join(ROOT, "e2e/fixtures/referees/bids.py")}"`;
const RANKS = `cmd:sh "${join(ROOT, "e2e/fixtures/referees/ranks.sh")}" {seed} {players}`;
const run = (game, entrants, flags) => ["run", ...entrants, "--game", game, ...flags.split(" ")];

test("cg-brutaltester's form: paired seeds, faults with the referee's output, and a command that plays a game again", async ({
  box,
  need,
}) => {
  need("python3");
  const bots = [
    `high=cmd:echo "$((SEED % 2 + 5))" # it's $HOME`,
    "low=cmd:echo 1",
    "frail=cmd:[ $((SEED % 2)) = 0 ] && echo 3 || { echo ouch >&2; exit 1; }",
  ];
  const { leaderboard, faults } = await box.json(run(BIDS, bots, "--boards 4 --out r --report"));
  const odd = box.csv("r/boards.csv").filter(({ seed }) => seed % 2 === 1).length;
  expect(leaderboard[0]).toMatchObject({ strategy: "high", wins: 16, mean_game_us: null });
  expect(faults).toMatchObject([{ strategy: "frail", count: 4 * odd }]);
  expect(box.csv("r/faults.csv")[0].output).toMatch(/^Referee 1.0\n.*-1\n.*ouch$/s);
  const { command, scores } = await box.json("replay r 2");
  expect((await box.shell(command)).stdout).toBe(
    `Referee 1.0\n${scores.join("\n")}\nseed=${box.csv("r/boards.csv")[0].seed}\n`,
  );
  expect((await box.inProcess(`replay r ${faults[0].game}`)).stdout).toMatch(
    /frail forfeits.*ouch.*Play it again with:\n {2}python3/s,
  );
  expect((await box.inProcess("export r --format jsonl")).stdout.trim().split("\n")).toHaveLength(24);
  await box.refuses("export r", /turneu sees none/);
});

test("psyleague's form with four seats: ties, several faults at once, traits and columns", async ({ box }) => {
  const bots = ["small=cmd:echo $SIZE", "steady=cmd:echo 1", "dead=cmd:false", "gone=cmd:exit 3"];
  const { leaderboard, pairings, breakdown } = await box.json(
    run(RANKS, bots, "--players 4 --boards 12 --out r --report"),
  );
  const rows = box.csv("r/games.csv");
  const count = (size) => rows.filter((row) => row.size === String(size)).length;
  expect(pairings[0]).toMatchObject({
    opponent: "steady",
    wins: count(0),
    draws: count(1),
    losses: count(2) + count(3),
  });
  expect(leaderboard.slice(2).map(({ forfeits, mean_rank, draws }) => [forfeits, mean_rank, draws])).toEqual([
    [48, 3, 48],
    [48, 3, 48],
  ]);
  expect(leaderboard.find(({ strategy }) => strategy === "steady").data_score).toBe(9);
  expect(
    rows.map((row) => row[`data_score_${[1, 2, 3, 4].find((seat) => row[`player_${seat}`] === "steady")}`]),
  ).toEqual(Array(48).fill("9"));
  expect(
    breakdown.filter(({ strategy }) => strategy === "small").map(({ by, low, score }) => [by, low, score]),
  ).toEqual([
    ["size", 0, 1],
    ["size", 1, 0.833333],
    ["size", 2, 0.666667],
    ["size", 3, 0.666667],
  ]);
  expect(box.read("r/report.html")).toContain("Score by size");
});

test("compare and a knockout work with it", async ({ box }) => {
  const bots = ["a=cmd:echo 0", "b=cmd:echo 1"];
  expect((await box.json(["compare", ...bots, "--game", RANKS, "--elo1", "100", "--no-out"])).verdict).toBe("stronger");
  expect(
    (await box.json(run(RANKS, [...bots, "c=cmd:echo 2"], "--format knockout --boards 2 --out k"))).bracket.at(-1)
      .winner,
  ).toBe("a");
});

test.for([
  ["crashes", "echo oops >&2; exit 7", /it exited with code 7.*oops/s],
  ["prints nonsense", "echo one two", /neither 2 scores.*one two/s],
  ["hangs", "sleep 60", /did not end within --game-time 1s/],
])("a referee that %s is tried twice, and leaves a run that resumes", async ([, trouble, message], { box }) => {
  const referee = (body) => `cmd:sh ${box.write("referee.sh", `echo "$6" >> calls\n${body}`)}`;
  const command = (body, out) =>
    run(referee(body), ["cmd:a", "cmd:b"], `--boards 3 --workers 1 --game-time 1s --out ${out}`);
  const { code, stderr } = await box.turneu(
    command(`if [ $(wc -l < calls) -gt 2 ]; then ${trouble}; else echo 1 2; fi`, "r"),
  );
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect([stderr, box.read("calls").trim().split("\n").length]).toEqual([
    expect.stringContaining("turneu run --resume r"),
    4,
  ]);
  await box.json(command("[ $(wc -l < calls) = 6 ] || echo 1 2", "whole"));
  expect((await box.json("run --resume r --accept-changes")).faults).toEqual([]);
  expect(box.timeless("r")).toEqual(box.timeless("whole"));
});

test("no process outlives its game, or an interrupted run", async ({ box, need }) => {
  need("setsid", "ps");
  const leaving = "sleep 60 & echo $! >> pids; setsid sleep 60 & echo $! >> pids";
  const pids = () => box.read("pids").trim().split("\n");
  box.write("pids", "");
  const referee = box.write("referee.sh", `${leaving}\n[ $(wc -l < pids) -gt 4 ] && sleep 60\necho 1 2`);
  const started = box.start(run(`cmd:sh ${referee}`, ["cmd:a", "cmd:b"], "--workers 1 --out r"));
  await until(() => pids().length === 6, "the third game");
  expect(pids().map(isAlive)).toEqual([false, false, false, false, true, true]);
  started.child.kill("SIGINT");
  expect([(await started.done).code, pids().filter(isAlive)]).toEqual([130, []]);
});

test("what cannot work is refused with the cause", async ({ box }) => {
  const bots = ["cmd:a", "cmd:b"];
  await box.refuses(run(RANKS, [box.write("bot.mjs", ""), "cmd:b"], "--boards 1"), /only programs can enter/);
  await box.refuses(
    run("cmd:ref {p1} {p3} {seed}", bots, "--boards 1"),
    /names \{p1\}, \{p3\}, which are not the 3 seats/,
  );
  await box.refuses(run(RANKS, bots, "--move-time 1s"), /the referee keeps the bots' time/);
  await box.refuses(["hunt", "cmd:a", "--game", RANKS], /needs a game's moves/);
  await box.refuses("run --game-time 1s", /--game-time is for a referee program/);
});
