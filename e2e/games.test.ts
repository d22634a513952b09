import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { caseFile, ROOT, test } from "./sandbox.ts";

test("Hanoi takes the fewest moves from any start, and a million moves stay a short row", async ({ box }) => {
  await box.json("run iterative --game hanoi --discs 20 --out tall");
  expect(box.csv("tall/games.csv")).toMatchObject([{ score: String(2 ** 20 - 1), regret: "0" }]);
  expect(box.read("tall/games.csv").length).toBeLessThan(5000);
  const line = JSON.parse((await box.inProcess("export tall --format jsonl")).stdout);
  expect([line.moves.length, line.moves_complete]).toEqual([250_000, false]);
  expect((await box.inProcess("export tall")).stderr).toMatch(/game 1 .* only the first/);
  const { leaderboard } = await box.json("run --game hanoi --start random --discs 1..4 --boards 50");
  expect(leaderboard.map(({ mean_regret }) => mean_regret > 0)).toEqual([false, false, true]);
  expect((await box.json("solve --game hanoi --discs 3")).line.join(" ")).toBe("1>3 1>2 3>2 1>3 2>1 2>3 1>3");
});

describe("play", () => {
  const play = async (box, flags, input) => {
    const { code, stdout, stderr } = await box.turneu(`play ${flags}`, { input });
    expect([code, stderr]).toEqual([0, ""]);
    return stdout;
  };

  test("tickets, with a slip, a hint and a review", async ({ box }) => {
    expect(await play(box, "optimal --k 2 --tickets -4,10,3", "L7\n?\nl1\n")).toMatch(
      /at most K = 2[\s\S]*the best move is R2[\s\S]*You lose: you -4, optimal 13.\nYou made 1 mistake:\n {2}move 1: L1 cost 34 points; the best was R2/,
    );
    expect(await play(box, "greedy --second", "")).toMatch(/greedy plays [LR]\d[\s\S]*Stopped before the end/);
  });

  test("the person guesses, and slips cost no attempt", async ({ box }) => {
    expect(await play(box, "--game bulls-and-cows --secret 5123", "1234\r\n1123\n12\n5 1 2 3")).toMatch(
      /1234: 0 bulls, 3 cows[\s\S]*used twice[\s\S]*5123, in 2 attempts/,
    );
  });

  test("the computer guesses, and a contradiction can be taken back", async ({ box }) => {
    const said = await play(
      box,
      "consistent --game mastermind --length 2 --colours 2 --computer-guesses",
      "0 0\n0 0\nundo\n1 0\n3 0\n0 2\n2 0\n",
    );
    expect(said).toMatch(
      /Guess 2: 22[\s\S]*contradicts[\s\S]*Guess 1: 11[\s\S]*Guess 2: 12[\s\S]*more than 2[\s\S]*Your secret is 21: found in 3 attempts/,
    );
  });

  test("the limit of guesses holds in both directions", async ({ box }) => {
    expect(await play(box, "--game mastermind --secret 1234 --max-guesses 2", "1111\n2222\n1234\n")).toMatch(
      /2222: 1 bull, 0 cows\nYou did not finish within the limit of 2 guesses. The board was: secret = 1234\n$/,
    );
    expect(await play(box, "consistent --game mastermind --computer-guesses --max-guesses 1", "0 0\n0 0\n")).toMatch(
      /not found within the limit of 1 attempt.\n$/,
    );
  });

  test("the game's own error is not held against the opponent", async ({ box }) => {
    box.write(
      "game.mjs",
      `import four from ${JSON.stringify(caseFile("four.mjs"))};
      export default { ...four, play() { throw new Error("no gravity"); } };`,
    );
    expect(await box.turneu("play random --second --game ./game.mjs")).toMatchObject({
      code: 2,
      stderr: "turneu: the game four: play() failed: no gravity\n",
    });
  });

  test("Hanoi, with the pegs drawn", async ({ box }) => {
    expect(await play(box, "--game hanoi --discs 2", "1 2\n1 2\n13\n2>3\n")).toMatch(
      /===== {3}\| {5}\|[\s\S]*is smaller[\s\S]*Finished with 3 moves/,
    );
  });
});

describe("a user's game", () => {
  const page = readFileSync(join(ROOT, "docs/own-game.md"), "utf8");
  const block = (language, index = 0) =>
    [...page.matchAll(new RegExp(`\`\`\`${language}\\n([\\s\\S]*?)\`\`\``, "g"))][index][1];

  test("the example in the docs runs as written, outside the package", async ({ box }) => {
    box.write("nim.ts", block("ts"));
    box.write("eager.ts", block("ts", 1));
    const { code, stderr } = await box.shell(
      block("sh")
        .replaceAll("npx turneu", "turneu")
        .replace(/^turneu hunt.*/m, "$& && exit 9"),
    );
    expect(code, stderr).toBe(0);
    expect(box.csv("results/nim/leaderboard.csv")[0]).toMatchObject({ strategy: "optimal", mean_regret: "0" });
    const boards = box.csv("results/nim/boards.csv", { cast: true });
    expect(
      box
        .csv("results/nim/games.csv", { cast: true })
        .filter(
          (game) =>
            game.first_score - game.second_score !==
            boards[game.board - 1].value - game.first_regret + game.second_regret,
        ),
    ).toEqual([]);
    expect(JSON.parse((await box.json("hunt ./eager.ts --game ./nim.ts", { code: 1 })).position).sort()).toEqual([
      1, 2,
    ]);
    await box.json("run --resume results/nim --boards 210");
    box.write("nim.ts", `${block("ts")}\n// changed`);
    await box.refuses("run --resume results/nim --boards 220", /the game .\/nim.ts has changed/);
  });

  test("a game may be an instance of a class, and tell players less than the board", async ({ box }) => {
    const countdown = await box.json([
      "run",
      "random",
      caseFile("takes-one.mjs"),
      "--game",
      caseFile("class-game.mjs"),
      "--boards",
      "2",
    ]);
    expect(countdown.leaderboard).toMatchObject([{ strategy: "random", forfeits: 0 }, { forfeits: 2 }]);
    const { leaderboard } = await box.json(["run", "optimal", "--game", caseFile("own-setup.mjs"), "--boards", "20"]);
    expect(leaderboard).toMatchObject([{ forfeits: 0, mean_regret: 0 }]);
  });

  test("one player, no solver, and a program that speaks JSON", async ({ box }) => {
    box.write(
      "steps.js",
      `export default { name: "steps", players: 1, best: "lowest", options: { goal: 5 },
      board: (_, { goal }) => goal, start: (left) => ({ left, steps: 0 }), turn: ({ left }) => (left > 0 ? 0 : null),
      moves: () => [1, 2], play: ({ left, steps }, size) => ({ left: left - size, steps: steps + 1 }), score: ({ steps }) => steps };`,
    );
    const program =
      'two=cmd:while read -r word rest; do case "$word $rest" in "move {"*) echo 2;; *) echo ready;; esac; done';
    expect(
      (await box.json(["run", "random", program, ..."--game ./steps.js --goal 8 --boards 20".split(" ")]))
        .leaderboard[0],
    ).toMatchObject({ strategy: "two", mean_score: 4, mean_regret: null });
    box.write("broken.js", box.read("steps.js").replace("score: ({ steps }) => steps", "score: () => NaN"));
    expect(await box.inProcess("run --game ./broken.js")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/steps: score\(\) failed: it returned NaN/),
    });
    box.write("stuck.js", box.read("steps.js").replace("[1, 2]", "[]"));
    expect(await box.inProcess("run --game ./stuck.js")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/has no moves/),
    });
    await box.refuses(
      ["run", "--game", box.write("half.js", 'export default { name: "x", players: 2 }')],
      /half.js: the game has no board\(\)/,
    );
  });
});
