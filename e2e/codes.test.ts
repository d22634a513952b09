import { expect } from "vitest";
import { test, until } from "./sandbox.ts";

const totals = ({ leaderboard }) =>
  Object.fromEntries(leaderboard.map((row) => [row.strategy, `${row.total_score}/${row.worst_score}`]));

// The totals are those published with widmaN/mastermind-strategy and mikemag/Mastermind.
test("Mastermind gives the published totals", async ({ box }) => {
  const result = await box.json(
    "run consistent minimax expected-size entropy most-parts optimal --game mastermind --boards all --out out",
  );
  expect(totals(result)).toEqual({
    consistent: "7471/9",
    minimax: "5801/5",
    "expected-size": "5696/6",
    entropy: "5722/6",
    "most-parts": "5668/6",
    optimal: "5625/6",
  });
  expect(box.csv("out/leaderboard.csv").find(({ strategy }) => strategy === "minimax")).toMatchObject({
    guesses_1: "1",
    guesses_5: "694",
    guesses_6: "0",
    mean_regret: "",
  });
  expect(box.read("out/games.csv")).toMatch(/^game,board,strategy,score,reason,time_us,moves,/);
  const secrets = box.csv("out/boards.csv").map(({ secret }) => secret);
  expect(new Set(secrets).size).toBe(1296);
  expect(secrets).not.toEqual(secrets.toSorted());
});

test("Bulls and Cows gives the published totals", async ({ box }) => {
  expect(totals(await box.json("run minimax expected-size --game bulls-and-cows --leading-zero --boards all"))).toEqual(
    { minimax: "27139/7", "expected-size": "26551/7" },
  );
  expect((await box.json("run consistent --game bulls-and-cows --boards all")).games).toBe(4536);
});

test.for(["en", "ro", "ru"])("the %s dictionary plays and replays", async (language, { box }) => {
  const { leaderboard } = await box.json(`run --game words --language ${language} --boards 10 --out out`);
  expect(leaderboard.map(({ forfeits }) => forfeits)).toEqual([0, 0, 0, 0]);
  const { record, steps } = await box.json("replay out 4");
  expect([record.secret, steps.at(-1).move]).toEqual([expect.stringMatching(/^\p{Ll}{5}$/u), record.secret]);
});

test("a word list is read as people have it, and stays with the run", async ({ box }) => {
  box.write("list.txt", "\ufeffŞTIRE\r\nștire\r\n\r\nt\u0326a\u0306ran\r\nЁЛКАМ\r\nde-al\r\nlonger\r\n");
  await box.json("run entropy --game words --words list.txt --out out");
  expect(
    box
      .csv("out/boards.csv")
      .map(({ secret }) => secret)
      .sort(),
  ).toEqual(["știre", "țăran", "елкам"]);
  box.write("list.txt", "\n");
  expect((await box.json("replay out 1")).reason).toBe("finished");
  await box.refuses("run --game words --words list.txt", /holds no words/);
});

test("modules and programs see only their own clues, and a game that goes nowhere is ended", async ({ box }) => {
  box.write(
    "bot.js",
    'export default { game: "mastermind", start(setup) { return (view) => { console.log(JSON.stringify([setup, view])); return "11"; }; } };',
  );
  box.write(
    "bot.sh",
    'while read -r line; do echo "$line" >&2; case $line in move*) echo 11;; *) echo ready;; esac; done',
  );
  box.write("secrets.txt", "12\n".repeat(12));
  const { faults } = await box.json([
    "run",
    "./bot.js",
    "sh=cmd:sh bot.sh",
    ..."--game mastermind --length 2 --max-guesses 2 --boards-file secrets.txt --out out".split(" "),
  ]);
  expect(faults).toMatchObject(
    Array(2).fill({ count: 12, reason: "timeout", detail: "it did not finish within the limit of 2 moves" }),
  );
  expect(box.read("out/output.log")).toContain(
    '[{"length":2,"symbols":"123456","repeats":true,"leadingZero":true},{"history":[{"guess":"11","bulls":1,"cows":0}]}]',
  );
  expect(box.read("out/output.log")).toMatch(/turneu 1 mastermind\nstart \d+ 2 123456 1 1\nmove\nmove 11 1 0\n/);
});

test("knockout, gauntlet and bench serve a one-player game", async ({ box }) => {
  const { bracket } = await box.json("run consistent entropy random --game mastermind --boards 200 --format knockout");
  expect(bracket.at(-1)).toMatchObject({ first: "consistent", winner: "entropy" });
  expect(
    (await box.json("run consistent entropy random --game mastermind --boards 9 --format gauntlet")).pairings,
  ).toHaveLength(4);
  expect((await box.json("bench minimax --game mastermind --boards 3 --time-limit 1ms")).results).toMatchObject([
    { games: 3, mean_us: expect.any(Number) },
  ]);
});

test.for([
  ["--game bulls-and-cows --length 11", /only 10 different digits/],
  ["--game mastermind --length 12 --colours 10", /1,000,000,000,000 codes, and the limit is 10,000,000/],
  ["minimax --game mastermind --length 6 --colours 10", /past its limit/],
  ["optimal --game bulls-and-cows --length 5", /too large for an exhaustive search: it has 30,240 codes/],
  ["optimal --game wordle", /the limit is 600 without an opening/],
  ["optimal:opening=fuzzy --game wordle", /that opening may leave [\d,]+ secrets/],
  ["--game bulls-and-cows --regret", /--regret: this game is too large/],
  ["minimax:opening=1177 --game mastermind", /opening "1177": the symbols are 123456/],
  ["--game mastermind --k 3", /--k is a flag of --game tickets, not of mastermind/],
  ["greedy --game mastermind", /greedy is a strategy for tickets/],
])("run %s is refused", ([rest, message], { box }) => box.refuses(`run ${rest}`, message));

test("the search finds the published optimum off the move clock, and its time is the breaker's", async ({ box }) => {
  const result = await box.json(
    "run optimal --game mastermind --colours 7 --boards all --time 200ms --workers 2 --out out",
  );
  expect(totals(result)).toEqual({ optimal: "11228/6" });
  expect(result.faults).toEqual([]);
  expect(Math.max(...box.csv("out/games.csv").map(({ time_us }) => Number(time_us)))).toBeGreaterThan(200_000);
});

test("long thinking shows its progress, and Ctrl-C ends it", async ({ box }) => {
  const running = box.start("run optimal --game bulls-and-cows --workers 1 --move-time 100ms --out out");
  await until(() => /optimal is working out its guesses.* [\d,]+ steps/.test(running.stderr), "progress");
  running.child.kill("SIGINT");
  expect(await running.done).toMatchObject({ code: 130, stdout: expect.stringContaining("No game has been played") });
});

test("workers that share a tree make the guesses of one alone, and entrants share nothing", async ({ box }) => {
  const run = "run entropy entropy:opening=1111 optimal:opening=1122 minimax --game mastermind --boards 500";
  for (const workers of [1, 3]) await box.json(`${run} --workers ${workers} --out out${workers}`);
  expect(box.timeless("out3")).toEqual(box.timeless("out1"));
  const openings = box.csv("out3/games.csv").map(({ moves }) => moves.slice(0, 4));
  expect(openings.slice(0, 4)).toEqual(["1234", "1111", "1122", "1122"]);
});

test("over all secrets, regret adds up to the guesses beyond the optimum", async ({ box }) => {
  const { leaderboard } = await box.json("run optimal minimax --game mastermind --regret --boards all --out out");
  expect(leaderboard.map(({ mean_regret }) => mean_regret)).toEqual([0, expect.closeTo((5801 - 5625) / 1296, 3)]);
  const { stdout } = await box.turneu("play --game mastermind --regret --secret 1123", { input: "?\n1111\n1123\n" });
  expect(stdout).toMatch(/the best move is 1123[\s\S]*move 1: 1111 cost 0.53/);
});

const LISTS = "--game wordle --words secrets.txt --guesses more.txt";

function writeLists(box) {
  box.write("secrets.txt", "bills\nfills\nhills\nmills\n");
  box.write("more.txt", "\ufeffFEHMB\r\nbills\r\ncat\r\n");
}

test("Wordle guesses a word that is no secret when that tells more", async ({ box }) => {
  writeLists(box);
  box.write(
    "bot.sh",
    'while read -r line; do echo "$line" >&2; case $line in move*) echo fehmb;; *) echo ready;; esac; done',
  );
  const result = await box.json([
    "run",
    "sh=cmd:sh bot.sh",
    ...`optimal entropy consistent ${LISTS} --max-guesses 4 --out out`.split(" "),
  ]);
  expect(totals(result)).toMatchObject({ optimal: "8/2", entropy: "8/2", consistent: "10/4" });
  expect(box.read("out/output.log")).toMatch(
    /turneu 1 wordle bills fills hills mills \+ fehmb\n[\s\S]*move fehmb G----\n/,
  );
  // The log has every line, up to those of the last game.
  expect(box.read("out/output.log").match(/^move/gm)).toHaveLength(4 * 4);
  await box.refuses(`play ${LISTS} --secret fehmb`, /may be guessed, but is no secret/);
  box.write("more.txt", "cat\n");
  await box.refuses(`run ${LISTS}`, /--guesses: the list has no word of 5 letters/);
});

test("a person plays Wordle in both directions", async ({ box }) => {
  writeLists(box);
  const play = async (flags, input) => (await box.turneu(`play ${LISTS} ${flags}`, { input })).stdout;
  expect(await play("--secret hills", "fehmb\nhills\n")).toMatch(/fehmb: --Y--[\s\S]*hills, in 2 attempts/);
  expect(await play("--computer-guesses", "g-\nggg--\n---y-\nggggg\n")).toMatch(
    /Give 5 colours[\s\S]*contradiction[\s\S]*Your secret is mills/,
  );
});

test("each Wordle starter plays as consistent does, with letters of several bytes too", async ({ box, need }) => {
  need("python3", "g++");
  box.write("words.txt", "array arrow error rarer rower țărar țarțr worry");
  const game = "--game wordle --words words.txt";
  for (const language of ["ts", "js", "python", "cpp"]) {
    const { commands } = await box.json(`new ${language}bot ${game} --language ${language}`);
    await box.shell(`${commands[0].replace(" random", " consistent")} --out ${language}`);
    const games = box.csv(`${language}/games.csv`);
    const [own, ours] = [0, 1].map((side) => games.filter((_, i) => i % 2 === side).map(({ moves }) => moves));
    expect([own.length, own]).toEqual([8, ours]);
  }
});
