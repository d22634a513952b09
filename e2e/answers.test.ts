import { describe, expect } from "vitest";
import { OWN_PROCESS, test, ticketBot } from "./sandbox.ts";

describe("compare", () => {
  test("decides at the same pair whatever the workers, and writes an ordinary run", async ({ box }) => {
    const result = await box.json("compare optimal greedy --workers 1 --out one");
    expect(result).toMatchObject({
      verdict: "stronger",
      sentence: expect.stringMatching(/^optimal is stronger than greedy/),
      games: 2 * result.pairs,
    });
    expect(result.pairs).toBeLessThan(1000);
    await box.json("compare optimal greedy --workers 3 --out three", OWN_PROCESS);
    expect(box.timeless("three")).toEqual(box.timeless("one"));
    const short = await box.json(
      `compare optimal greedy --max-boards ${result.pairs - 1} --require stronger --out short`,
      { code: 1 },
    );
    expect(short.verdict).toBe("inconclusive");
    expect((await box.json("run --resume short --boards 5000")).verdict).toBe("stronger");
    expect(box.timeless("short")).toEqual(box.timeless("one"));
  });

  test.for([
    ["a=optimal b=optimal", 0, "not-stronger", /a is not stronger than b by 10 Elo or more.*Every pair was level/],
    ["a=optimal b=optimal --require not-weaker", 0, "inconclusive", /a is not 10 Elo or more behind b/],
    ["random optimal --require not-weaker", 1, "not-stronger", /random is weaker than optimal/],
    ["optimal random --n 100 --values positive --k 10 --require stronger", 0, "stronger", /optimal is stronger/],
    ["greedy optimal", 0, "not-stronger", /^greedy is clearly weaker than optimal/],
    ["optimal greedy --max-boards 1", 0, "inconclusive", /has not decided .* after 1 pair;/],
    ["entropy consistent --game mastermind", 0, "stronger", /entropy is stronger than consistent/],
  ])("%s", async ([rest, code, verdict, sentence], { box }) => {
    const result = await box.json(`compare ${rest}`, { code });
    expect(result).toMatchObject({ verdict, sentence: expect.stringMatching(sentence) });
    for (const field of ["elo", "llr", "mean_margin"]) expect(result[field], field).toBeTypeOf("number");
    for (const field of ["elo_low", "elo_high", "los"]) expect(result[field] === null, field).toBe(result.pairs < 10);
  });

  test.for([
    ["greedy optimal --elo0 10 --elo1 10", /--elo0 \(10\) must be less than --elo1/],
    ["greedy optimal --alpha 1", /--alpha: 1 is not between 0 and 1/],
    ["greedy", /two entrants, not 1/],
  ])("%s is refused", ([rest, message], { box }) => box.refuses(`compare ${rest}`, message));
});

test("a knockout gives byes to the top seeds, breaks ties by seeding, and ranks by round reached", async ({ box }) => {
  const { stdout } = await box.inProcess(
    "run random a=optimal b=optimal greedy noisy:p=0.5 --format knockout --boards 40 --out out",
  );
  expect(
    box.csv("out/bracket.csv").map(({ round, first, second, winner }) => [round, first, second, winner].join(" ")),
  ).toEqual(["1 greedy noisy:p=0.5 greedy", "2 random greedy greedy", "2 a b a", "3 a greedy a"]);
  expect(box.csv("out/leaderboard.csv").map(({ strategy }) => strategy)).toEqual([
    "a",
    "greedy",
    "b",
    "random",
    "noisy:p=0.5",
  ]);
  expect([box.csv("out/games.csv").length, box.csv("out/boards.csv").length]).toEqual([320, 40]);
  expect(stdout).toMatch(/ a \(40\) ─+┐[\s\S]* b \(40\) ─+┘/);
});

test("a gauntlet with a sweep plays the first entrant against each other", async ({ box }) => {
  const { pairings, leaderboard } = await box.json("run greedy lookahead:depth=1..3 --format gauntlet --boards 50");
  expect(
    pairings.filter(({ strategy }) => strategy !== "greedy").map(({ strategy, opponent }) => `${strategy} ${opponent}`),
  ).toEqual([1, 2, 3].map((depth) => `lookahead:depth=${depth} greedy`));
  expect(leaderboard[0]).toMatchObject({ strategy: "lookahead:depth=3", games: 100 });
  expect(leaderboard.find(({ strategy }) => strategy === "greedy").games).toBe(300);
});

describe("hunt", () => {
  const perfect = (change) =>
    ticketBot("return solved.bestMove(from, to)", {
      top: 'import { solve } from "turneu/tickets";',
      setUp: `const solved = solve(${change});`,
    });

  test.for([1, 2, 3])(
    "shrinks greedy's mistake to a tiny board, which its command reproduces (seed %i)",
    async (seed, { box }) => {
      const { tickets, k, command, mistake } = await box.json(`hunt greedy --seed ${seed}`, { code: 1 });
      expect(tickets.length).toBeLessThanOrEqual(4);
      expect(Math.max(...tickets.map(Math.abs))).toBeLessThan(10);
      expect(JSON.parse((await box.shell(`${command} --json`)).stdout)).toMatchObject({
        found: true,
        tickets,
        k,
        mistake,
      });
    },
  );

  test("finds sums kept in 16 bits", async ({ box }) => {
    const setUp = `const values = new Int16Array(101 * 101), moves = [];
      for (let length = 1; length <= tickets.length; length++) for (let i = 0, j = length; j <= tickets.length; i++, j++) {
        let best = -Infinity;
        for (let c = 1, left = 0, right = 0; c <= Math.min(k, length); c++) {
          for (const [side, worth] of [["L", (left += tickets[i + c - 1]) - values[(i + c) * 101 + j]], ["R", (right += tickets[j - c]) - values[i * 101 + j - c]]]) {
            if (worth > best) { best = worth; moves[i * 101 + j] = side + c; }
          }
        }
        values[i * 101 + j] = best;
      }`;
    const { tickets } = await box.json(
      `hunt ${box.write("bot.js", ticketBot("return moves[from * 101 + to]", { setUp }))}`,
      { code: 1 },
    );
    expect(tickets.length).toBeLessThanOrEqual(5);
    expect(tickets.reduce((sum, ticket) => sum + Math.abs(ticket), 0)).toBeGreaterThan(32767);
  });

  test("finds a bot that is wrong only when N > 90", async ({ box }) => {
    const bot = box.write("bot.js", perfect("tickets.length > 90 ? { tickets: tickets.toReversed(), k } : board"));
    expect((await box.json(`hunt ${bot}`, { code: 1 })).tickets).toHaveLength(91);
  });

  test("finds a program's fault", async ({ box }) => {
    const bot = "cmd:while read -r word rest; do [ $word = move ] && echo L2 || echo ready; done";
    expect(await box.json(["hunt", bot], { code: 1 })).toMatchObject({
      k: 1,
      tickets: [0],
      fault: { reason: "illegal" },
    });
  });

  test("waits for a move that outlasts its own time limit", async ({ box }) => {
    const bot = box.write("bot.js", ticketBot("for (;;);"));
    expect(
      (await box.json(`hunt ${bot} --time-limit 1ms --move-time 300ms`, { code: 1, ...OWN_PROCESS })).fault.reason,
    ).toBe("timeout");
  });

  test("clears a perfect bot, and says how much it tried", async ({ box }) => {
    expect(await box.turneu(`hunt ${box.write("bot.js", perfect("board"))} --boards 500`)).toMatchObject({
      code: 0,
      stdout: "bot made no mistake and no fault in 3,000 games on 500 boards.\n",
    });
  });
});
