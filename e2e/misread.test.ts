import { rmSync } from "node:fs";
import { expect } from "vitest";
import { test } from "./sandbox.ts";

async function boardsOf(box, game, file) {
  await box.json(`run random b=random --game ${game} --boards-file ${file} --out out --force`);
  return box.csv("out/boards.csv").map(({ position }) => JSON.parse(position));
}

test("a board that is text stays text, also when it comes back from boards.csv", async ({ box }) => {
  box.bring("text-board.mjs", "digits.jsonl", "hello.jsonl");
  expect(await boardsOf(box, "./text-board.mjs", "digits.jsonl")).toEqual(["123"]);
  expect(await boardsOf(box, "./text-board.mjs", "hello.jsonl")).toEqual(["hello"]);
  const texts = ["12", 'a"b\\c', "8/8 w - -"];
  expect(await boardsOf(box, "./text-board.mjs", box.write("list.json", JSON.stringify(texts)))).toEqual(texts);
  expect(await boardsOf(box, "./text-board.mjs", box.write("again.csv", box.read("out/boards.csv")))).toEqual(texts);
});

test("dashes and spaces inside a board's text are kept, so the run's copy of the boards opens again", async ({
  box,
}) => {
  box.bring("text-board.mjs");
  box.write("list.json", '["1990\u20131995", "a\\u00a0b \\u22125"]');
  expect(await boardsOf(box, "./text-board.mjs", "list.json")).toEqual(["1990\u20131995", "a\u00a0b \u22125"]);
  rmSync(box.path("list.json"));
  expect((await box.json("run --resume out")).status).toBe("finished");
});

test("a column for each field is read, and no board is invented", async ({ box }) => {
  box.bring("goal.mjs", "race-columns.csv", "empty-position.csv");
  expect(await boardsOf(box, "./goal.mjs", "race-columns.csv")).toEqual([
    { map: "plain", goal: 1200, bonus: 0.5 },
    { map: "hills", goal: 7, bonus: 1.25 },
    { map: "river", goal: 2500, bonus: 2.5 },
  ]);
  const run = "run --game ./goal.mjs random b=random --boards-file";
  await box.refuses(`${run} empty-position.csv`, /line 3: the position is empty/);
  await box.refuses(`${run} ${box.write("a.jsonl", '{"goal":"7"}')}`, /the field goal is text/);
  await box.refuses(`${run} ${box.write("b.jsonl", '{"gaol":7}')}`, /none of the game's fields/);
  await box.refuses(`${run} ${box.write("c.csv", "map,goal,bonus\nx,far,1\n")}`, /line 2: the field goal/);
  await box.refuses(`${run} ${box.write("d.csv", "map;goal;bonus\nx;1.200;0,5\n")}`, /a fraction or thousands/);
});

test("Connect Four reads its usual notation", async ({ box }) => {
  box.bring("book-digits.txt");
  expect(await boardsOf(box, "connect-four", "book-digits.txt")).toEqual([
    { opening: [4, 4, 5, 3] },
    { opening: [1, 2, 3] },
  ]);
});

test("a line inside a quoted board is no comment", async ({ box }) => {
  box.bring("text-board.mjs");
  const maze = "#####\n# S #\n// E#\n#####";
  const file = box.write("mazes.csv", `# My mazes, "the hard ones\nposition\n"${maze}"\n// That was the last.\n`);
  expect(await boardsOf(box, "./text-board.mjs", file)).toEqual([maze]);
});

test("a quoted board of several lines keeps the spaces at its ends", async ({ box }) => {
  box.bring("text-board.mjs");
  const level = "  ####\n###@ #\n####  ";
  const file = box.write("levels.csv", `name,position\nfirst,"${level}"\nsecond,"\n${level}\n"\nthird, plain \n`);
  expect(await boardsOf(box, "./text-board.mjs", file)).toEqual([level, level, "plain"]);
});

test("the walls of a quoted board are no delimiters, although a board ends like a comment", async ({ box }) => {
  box.bring("text-board.mjs");
  const mazes = ["+-+\n|S|\n# E #", "+--+\n|S.|\n|..|\n|.E|\n+--+"];
  const file = box.write("mazes.csv", `name,position\na,"${mazes[0]}"\nb,"${mazes[1]}"\n`);
  expect(await boardsOf(box, "./text-board.mjs", file)).toEqual(mazes);
});

test("neither a Total row nor a comment is played", async ({ box }) => {
  box.bring("total-row.csv", "words-comment.txt");
  await box.json("run random greedy --boards-file total-row.csv --out t");
  expect(box.csv("t/boards.csv").map(({ tickets }) => tickets)).toEqual(["[5,7,2]", "[1,2,3]"]);
  box.write("more.txt", `${box.read("words-comment.txt")}plant // never these\n/* other\nwords */\n`);
  await box.json("run random --game words --words more.txt --boards all --out w");
  expect(
    box
      .csv("w/boards.csv")
      .map(({ secret }) => secret)
      .sort(),
  ).toEqual(["crane", "plant", "slate"]);
});

test("a view that JSON cannot carry is refused only where it would be sent as JSON", async ({ box }) => {
  box.bring("set-state.mjs");
  box.write("bot.sh", "while read word rest; do case $word in turneu) echo ready;; move) echo 9;; esac; done\n");
  await box.refuses(["run", "cmd:sh bot.sh", "random", "--game", "./set-state.mjs"], /a Set at view.left/);
  await box.json("run optimal random --game ./set-state.mjs --boards 2");
});

test("the lowest score cannot be best among several players", async ({ box }) => {
  box.bring("goal.mjs");
  box.write("low.mjs", 'import game from "./goal.mjs"; export default { ...game, players: [1, 2], best: "lowest" };');
  await box.refuses("run random b=random --game ./low.mjs --players 2", /"lowest" is for one player/);
  await box.json("run random --game ./low.mjs --players 1 --boards 2");
});
