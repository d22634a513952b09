// What a bot can learn beyond its view, and the clocks that it plays under.
import { expect } from "vitest";
import { OWN_PROCESS, test } from "./sandbox.ts";

const BOARD = "--boards-file board.json --workers 1";
const withBoard = (box) => box.write("board.json", '[{"k":1,"tickets":[1,2,3]}]');

const NOTING = `import { appendFileSync } from "node:fs";
const note = (value) => appendFileSync("notes", JSON.stringify(value) + "\\n");
export default { game: "tickets", end: note, start: (_, { seat, players }) => async (view, turn) => {
  await null;
  note([seat, players, Math.round(turn.timeLeft / 10000), turn.lastMove, turn.legal()]);
  return "L1";
} };`;

test.for(["", " --isolate"])("a module learns its seat, its clock, the moves and the end%s", async (flag, { box }) => {
  withBoard(box);
  await box.json(`run ${box.write("bot.mjs", NOTING)} greedy ${BOARD} --time 60s+10s --no-out${flag}`);
  const [left, right] = ["left", "right"].map((side) => ({ side, count: 1 }));
  expect(
    box
      .read("notes")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([
    [0, 2, 6, null, [left, right]],
    [0, 2, 7, right, [left, right]],
    { seat: 0, scores: [3, 3] },
    [1, 2, 6, right, [left, right]],
    { seat: 1, scores: [5, 1] },
  ]);
});

const WATCHING = `import { appendFileSync } from "node:fs";
export default { game: "tickets", start: () => (view, { clocks }) => {
  const seen = clocks ? [...clocks.left, clocks.increment].map((ms) => Math.round(ms / 10000)) : ["none"];
  appendFileSync("notes", seen.join(" ") + "|");
  return "L1";
} };`;

test.for([
  ["--time 60s+10s", "6 6 1|7 7 1|7 6 1|"],
  ["--time 60s+10s --isolate", "6 6 1|7 7 1|7 6 1|"],
  ["--move-time 60s", "none|none|none|"],
])("a module sees every seat's clock under %s", async ([flags, seen], { box }) => {
  withBoard(box);
  await box.json(`run ${box.write("bot.mjs", WATCHING)} greedy ${BOARD} --no-out ${flags}`);
  expect(box.read("notes")).toBe(seen);
});

test("a clock does not show how long the other seat took for a simultaneous move", async ({ box }) => {
  const bot = box.write("bot.mjs", WATCHING.replace("tickets", "prisoners-dilemma").replace("L1", "C"));
  await box.json(`run ${bot} grudger --game prisoners-dilemma --rounds 2 --boards 1 --time 60s+10s --no-out`);
  expect(box.read("notes")).toBe("6 6 1|7 7 1|6 6 1|7 7 1|");
});

test("it learns the same against a person", async ({ box }) => {
  await box.turneu(`play ${box.write("bot.mjs", NOTING)} --k 1 --tickets 1,2 --time 60s`, { input: "L1\n" });
  expect(box.read("notes")).toBe(
    '[1,2,6,{"side":"left","count":1},[{"side":"left","count":1},{"side":"right","count":1}]]\n{"seat":1,"scores":[1,2]}\n',
  );
});

const program = (wants) => `while read -r line; do echo "$line" >> notes
  case $line in turneu*) ${wants} echo ready;; start*) echo ready;; move*) echo L1;; esac; done`;

test("a program gets the facts that it wants, and no line more", async ({ box }) => {
  withBoard(box);
  const linesWith = async (wants) => {
    box.write("notes", "");
    const { stderr } = await box.turneu([
      "run",
      `cmd:sh ${box.write("bot.sh", program(wants))}`,
      "greedy",
      ...`${BOARD} --time 60s --no-out`.split(" "),
    ]);
    return [
      ...box
        .read("notes")
        .replace(/^start \d+/gm, "start")
        .replace(/^time (60000|59\d{3})$/gm, "time")
        .split("\n")
        .filter((line) => /^(?!turneu)./.test(line)),
      stderr,
    ];
  };
  const plain = ["start 3 1 1 2 3", "move 0 3", "move 1 2", "start 3 1 1 2 3", "move 0 2"];
  expect(await linesWith("")).toEqual([...plain, ""]);
  expect(await linesWith("echo want tiem;")).toEqual([
    ...plain,
    expect.stringMatching(/it wants "tiem", so that line was ignored/),
  ]);
  expect((await linesWith("echo want clocks;"))[1]).toBe("clocks 0 60000 60000");
  expect((await linesWith("echo want seat time last legal end;")).join("|")).toBe(
    "seat 0 2|start 3 1 1 2 3|time|last|legal L1 R1|move 0 3|time|last R1|legal L1 R1|move 1 2|end 3 3|" +
      "seat 1 2|start 3 1 1 2 3|time|last R1|legal L1 R1|move 0 2|end 5 1|",
  );
});

test.for([
  ["start: () => () => { for (;;); }", "--time 300ms", /did not move within the 300ms left on its clock/],
  ["start() { for (;;); }", "--setup-time 200ms --time 60s", /did not get ready within 200ms/],
  ['start: () => () => "L1", end() { for (;;); }', "--setup-time 200ms", /did not take the result within 200ms/],
])("a module with %s is stopped under %s", async ([members, flags, detail], { box }) => {
  withBoard(box);
  const { faults } = await box.json(
    `run ${box.write("bot.mjs", `export default { game: "tickets", ${members} };`)} greedy ${BOARD} ${flags} --no-out`,
    OWN_PROCESS,
  );
  expect(faults).toMatchObject([
    { strategy: "bot", count: 2, reason: "timeout", detail: expect.stringMatching(detail) },
  ]);
});

test("a game that has an option called time keeps it, and a bad clock is refused", async ({ box }) => {
  const game = box.write(
    "game.mjs",
    `export default { name: "wait", players: 1, options: { time: 1 }, board: (_, { time }) => time,
    start: (time) => ({ time }), turn: ({ isOver }) => (isOver ? null : 0), moves: () => [1], play: ({ time }) => ({ time, isOver: true }), score: ({ time }) => time };`,
  );
  expect((await box.json(`run --game ${game} --time 7 --boards 1 --no-out`)).leaderboard[0].mean_score).toBe(7);
  await box.refuses("run --time 10+0.1", /--time: "10" is not a time .* with its unit/);
});

test("a user's game keeps options of any type whose names built-in flags share", async ({ box }) => {
  box.write(
    "game.mjs",
    `export default { name: "own", players: 1, options: { regret: 2, noise: false, time: false },
    board: (_, options) => options, start: (board) => ({ ...board }), turn: ({ done }) => (done ? null : 0), moves: () => [1],
    play: (state) => ({ ...state, done: true }), score: ({ regret, noise, time }) => regret + 10 * noise + 100 * time };`,
  );
  const { leaderboard } = await box.json("run random --game ./game.mjs --noise --regret 5 --time --boards 1");
  expect(leaderboard[0].total_score).toBe(115);
});
