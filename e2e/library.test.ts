import { pathToFileURL } from "node:url";
import { describe, expect } from "vitest";
import * as turneu from "../dist/harness/index.js";
import { caseFile, test, ticketBot } from "./sandbox.ts";

const { bench, compare, defineGame, defineStrategy, hunt, judge, playGame, runTournament, writeReport } = turneu;
const left = defineStrategy({ game: "tickets", name: "left", start: () => () => "L1" });
const loadCase = async (name) => (await import(pathToFileURL(caseFile(name)).href)).default;
const board = { k: 2, tickets: [-4, 10, 3] };

describe("playGame", () => {
  test("gives the record of a game, by seat", async () => {
    expect(await playGame({ game: "tickets", bots: ["optimal", left], board })).toEqual({
      board,
      moves: ["R2", "L1"],
      scores: [13, -4],
      regrets: [0, 0],
      fault: null,
    });
    expect(await playGame({ bots: [left, left], board })).toMatchObject({ scores: [-1, 10], regrets: [34, 6] });
  });

  test("without a board, plays what a run with that seed plays first", async () => {
    const games = [];
    await runTournament({
      entrants: ["random", "noisy"],
      seed: 7,
      boards: 1,
      out: false,
      onGame: (game) => games.push(game),
    });
    expect(games[0]).toMatchObject(await playGame({ bots: ["random", "noisy"], seed: 7 }));
  });

  test("keeps all the moves of a long game", async () => {
    const { moves, scores } = await playGame({ game: "hanoi", discs: 12, bots: ["iterative"] });
    expect([moves.length, scores]).toEqual([4095, [4095]]);
  });

  test("a bot's fault is a result, and a file that hangs is stopped", async ({ box }) => {
    const wrong = { game: "tickets", start: () => () => "R3" };
    expect(await playGame({ bots: [left, wrong], board })).toMatchObject({
      moves: ["L1"],
      scores: null,
      fault: { seat: 1, move: 2, reason: "illegal" },
    });
    const silent = { game: "tickets", start: () => () => new Promise(() => {}) };
    expect((await playGame({ bots: [silent, left], moveTime: "20ms" })).fault).toMatchObject({
      seat: 0,
      reason: "timeout",
    });
    const hanging = box.path(box.write("bot.js", ticketBot("for (;;);")));
    expect((await playGame({ bots: [hanging, left], moveTime: "100ms" })).fault).toMatchObject({
      seat: 0,
      reason: "timeout",
    });
  });

  test.for([
    [{ bots: [left] }, /tickets takes 2 bots, and bots has 1/],
    [{ bots: [left, {}] }, /objects with a start\(\) function/],
    [{ bots: [left, left], board: { k: 9, tickets: [1] } }, /board: K is 9/],
    [{ bots: [left], game: "hanoi" }, /left cannot start: it plays tickets, not hanoi/],
    [{ bots: [left, left], game: { name: "half", players: 2 } }, /no board\(\) function/],
  ])("refuses %j", async ([options, message]) => {
    const refusal = await playGame(options).catch((error) => error);
    expect(refusal).toBeInstanceOf(turneu.InputError);
    expect(refusal.message).toMatch(message);
  });
});

test("objects play the games that their files play, and write the same tables", async ({ box }) => {
  const [four, column] = [defineGame(await loadCase("four.mjs")), await loadCase("column.mjs")];
  const program =
    'zero=cmd:while read -r word rest; do case "$word $rest" in "move {"*) echo 0;; *) echo ready;; esac; done';
  const others = [`${caseFile("column.mjs")}:from=3`, "random", program];
  const run = (game, first, out) =>
    runTournament({ game, entrants: [first, ...others], boards: 3, plies: 2, out: box.path(out) });
  await run(caseFile("four.mjs"), caseFile("column.mjs"), "files");
  await run(four, { ...column, name: "column" }, "objects");
  expect(box.timeless("objects")).toEqual(box.timeless("files"));
  await expect(runTournament({ resume: box.path("objects") })).rejects.toThrow(/given as an object/);
});

test.for([
  ["objects", left],
  ["specs", "left=lookahead:depth=1"],
])("with %s, onGame gets each game in order, and out: false writes nothing", async ([, bot], { box }) => {
  const options = { entrants: [bot, "random"], boards: 300, n: "1..12" };
  const games = [];
  const stored = await runTournament({ ...options, out: box.path("out") });
  const result = await runTournament({ ...options, out: false, onGame: (game) => games.push(game) });
  expect([result.out, result.pairings]).toEqual([null, stored.pairings]);
  const boards = box.csv("out/boards.csv");
  expect(
    games.map(({ game, players, moves, scores, board }) =>
      [game, players[0], moves.join(" "), scores[1], `[${board.tickets}]`].join(),
    ),
  ).toEqual(
    box
      .csv("out/games.csv")
      .map((row) => [row.game, row.first, row.moves, row.second_score, boards[row.board - 1].tickets].join()),
  );
  await expect(runTournament({ ...options, out: false, report: true })).rejects.toThrow(/a report needs a folder/);
});

test.for([
  ["objects", left],
  ["specs", "greedy"],
])("with %s, a signal ends the run as interrupted", async ([, bot], { box }) => {
  const stop = new AbortController();
  const onProgress = ({ games }) => games > 0 && stop.abort();
  const { status, games } = await runTournament({
    entrants: [bot, "random"],
    boards: 1e8,
    out: box.path("out"),
    signal: stop.signal,
    onProgress,
  });
  expect([status, games > 0, box.csv("out/games.csv").length]).toEqual(["interrupted", true, games]);
});

test("compare, hunt, bench and writeReport give what their commands print", async ({ box }) => {
  const out = box.path("out");
  expect(await compare({ entrants: ["optimal", left], out })).toMatchObject({ verdict: "stronger", out });
  expect(await writeReport(out)).toBe(box.path("out/report.html"));
  expect(box.read("out/report.html")).toContain("optimal is stronger than left");
  expect(await hunt({ bot: left })).toMatchObject({ found: true, bot: "left", mistake: { move: "L1" } });
  expect(await bench({ entrants: ["greedy"], boards: 2, timeLimit: "1ms", out: false })).toMatchObject({
    out: null,
    results: [{ strategy: "greedy", games: 4 }],
  });
  await expect(bench({ entrants: [left] })).rejects.toThrow(/needs files, not objects/);
});

test("judge grades a solution", async ({ need }) => {
  need("g++");
  expect(await judge({ sources: [caseFile("../solutions/perfect.cpp")] })).toMatchObject({ ranking: [{ points: 75 }] });
});

test("a failure of the surroundings is a HarnessError", async ({ box }) => {
  box.write("out/run.json.draft/in-the-way", "");
  await expect(runTournament({ boards: 1, out: box.path("out") })).rejects.toBeInstanceOf(turneu.HarnessError);
});

test("a bot may import whatever the package exports", async ({ box }) => {
  const top = `import * as all from "turneu"; import { InputError } from "turneu";
    const names = Object.keys(all).sort().join();
    const { moves } = await all.playGame({ bots: ["optimal", "optimal"], board: { k: 1, tickets: [1, 2] } });
    throw new InputError(names + " " + moves);`;
  await box.refuses(
    ["run", box.write("bot.ts", ticketBot("", { top })), "greedy"],
    `cannot start: ${Object.keys(turneu).sort()} R1,L1\n`,
  );
});
