// Games that are too long for their row, and the numbers that bots report.
import { statSync } from "node:fs";
import { expect } from "vitest";
import { test, ticketBot } from "./sandbox.ts";

const REPORTS = `export default {
  game: "tickets",
  start: () => ({ from, to }, turn) => {
    turn.record({ nodes: 1, depth: 0 });
    turn.record({ nodes: to - from, note: undefined });
    return "L1";
  },
};`;
const PROGRAM = `while read -r word from to; do
  if [ $word = move ]; then echo "# data nodes=$((to - from)) depth=0"; echo L1; else echo ready; fi
done`;
const QUIET = ticketBot("");
const SIX = "--n 6 --k 1 --boards 3";

test("a long game is kept whole, beside a short row", async ({ box }) => {
  await box.json("run iterative --game hanoi --discs 17 --out tall");
  const moves = 2 ** 17 - 1;
  expect(statSync(box.path("tall/games.csv")).size).toBeLessThan(5000);
  expect(Math.max(...box.csv("tall/more-moves.csv").map((row) => row.moves.length))).toBeLessThan(32_767);
  const line = JSON.parse((await box.inProcess("export tall --format jsonl")).stdout);
  expect([line.moves.length, line.moves_complete]).toEqual([moves, true]);
  const { stdout, stderr } = await box.inProcess("export tall");
  expect([stdout.trimEnd().split("\n").length, stderr]).toEqual([moves + 1, ""]);

  await box.json("run iterative --game hanoi --discs 11 --out tall --force");
  expect(await box.json("replay tall 1")).toMatchObject({ complete: true, steps: { length: 2047 } });
  await box.json("run iterative --game hanoi --discs 3 --out tall --force");
  expect(box.list("tall")).not.toContain("more-moves.csv");
});

test.for([
  ["a module", "./bot.js", ""],
  ["an isolated module", "./bot.js", " --isolate"],
  ["a program", "cmd:sh bot.sh", ""],
])("%s reports numbers, whose means become columns", async ([, spec, flags], { box }) => {
  box.write("bot.js", REPORTS);
  box.write("bot.sh", PROGRAM);
  box.write("quiet.js", QUIET);
  const { leaderboard } = await box.json(["run", `a=${spec}`, ...`./quiet.js ${SIX} --out r${flags}`.split(" ")]);
  // From the first seat it sees 6, 4 and 2 tickets, and from the second 5, 3 and 1.
  expect(box.csv("r/games.csv").slice(0, 2)).toMatchObject([
    { first: "a", first_data_nodes: "4", second_data_nodes: "", first_data_depth: "0" },
    { second: "a", first_data_nodes: "", second_data_nodes: "3" },
  ]);
  const nodes = Object.fromEntries(leaderboard.map((row) => [row.strategy, row.data_nodes]));
  expect(nodes).toEqual({ a: 3.5, quiet: null });
  const reranked = await box.json("run --resume r --rank-by margin");
  expect(reranked.leaderboard.find(({ strategy }) => strategy === "a").data_nodes).toBe(3.5);
});

test("a name that comes late gets its column too, and what is no number costs only a warning", async ({ box }) => {
  box.write("late.js", REPORTS.replace("turn.record({ nodes: 1, depth: 0 });", "turn.record({ mate: Infinity });"));
  await box.json("league add l greedy random --n 6 --k 1");
  await box.json("league play l --games 40");
  const before = box.csv("l/games.csv");
  await box.json("league add l ./late.js");
  const { stderr } = await box.inProcess("league play l --games 40");
  expect(stderr).toMatch(/late reports a value of "mate" that is not kept/);
  const after = box.csv("l/games.csv");
  expect(after.slice(0, before.length)).toEqual(
    before.map((row) => ({ ...row, first_data_nodes: "", second_data_nodes: "" })),
  );
  expect(after.find(({ first }) => first === "late").first_data_nodes).toBe("4");
  const { leaderboard } = await box.json("league show l");
  expect(leaderboard.find(({ strategy }) => strategy === "late")).toMatchObject({
    forfeits: 0,
    data_nodes: expect.any(Number),
  });
});

test("a folder opens on either side of the moment at which games.csv gets wider", async ({ box }) => {
  await box.json("run greedy random --boards 3 --out r");
  const narrow = box.read("r/games.csv");
  const wide = narrow.replaceAll("\n", ",,\n").replace(",,\n", ",first_data_x,second_data_x\n");
  const widening = { names: { game: [], seat: ["x"] }, size: wide.length };
  box.write("r/checkpoint.json", JSON.stringify({ ...JSON.parse(box.read("r/checkpoint.json")), widening }));
  for (const text of [narrow, wide]) {
    box.write("r/games.csv", text);
    expect((await box.json("replay r 6")).complete).toBe(true);
    expect((await box.inProcess("export r --format markdown")).code).toBe(0);
  }
});
