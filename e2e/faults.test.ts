import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { isAlive, OWN_PROCESS, test, ticketBot, until } from "./sandbox.ts";

/** Bots misbehave on the second board only, which is the one with 7 tickets. */
const BOARDS = [6, 7, 8, 9]
  .map((n) => JSON.stringify({ k: 2, tickets: Array.from({ length: n }, (_, i) => i + 1) }))
  .join("\n");

const moduleBot = (move, setUp = "") =>
  ticketBot(`if (tickets.length === 7) { ${move} }`, {
    setUp: `if (tickets.length === 7) { ${setUp} }`,
    top: 'import * as fs from "node:fs"; import * as processes from "node:child_process";',
  });
const programBot = (move, setUp = ":") => `while read -r command seed size rest; do
  case $command in
    move) if [ "$n" = 7 ]; then ${move}; else echo L1; fi;;
    start) n=$size; if [ "$n" = 7 ]; then ${setUp}; fi; echo ready;;
    *) echo ready;;
  esac
done`;

async function play(box, spec, flags = []) {
  box.write("boards.jsonl", BOARDS);
  // The opponent is a module too, so that a fault in a callback has someone else to be blamed on.
  const opponent = box.write("fair.js", 'export default { game: "tickets", start: () => async () => "R1" };');
  const result = await box.json(
    [
      "run",
      `bot=${spec}`,
      opponent,
      ..."--boards-file boards.jsonl --move-time 600ms --workers 1 --out out".split(" "),
      ...flags,
    ],
    OWN_PROCESS,
  );
  return { result, games: box.csv("out/games.csv"), faults: box.csv("out/faults.csv") };
}

/** The two games on its bad board are lost, and every other game is played out. */
function expectOnlyForfeits({ result, games, faults }, reason, detail) {
  const [bad, good] = [reason, "finished"];
  expect(games.map((game) => game.reason)).toEqual([good, good, bad, bad, good, good, good, good]);
  expect(games.slice(2, 4).map(({ winner, first_score }) => [winner, first_score])).toEqual([
    ["second", ""],
    ["first", ""],
  ]);
  expect(faults).toMatchObject(
    ["3", "4"].map((game) => ({ game, strategy: "bot", reason, detail: expect.stringMatching(detail) })),
  );
  expect(Object.fromEntries(result.leaderboard.map(({ strategy, forfeits }) => [strategy, forfeits]))).toEqual({
    bot: 2,
    fair: 0,
  });
}

const MODULE_FAULTS = [
  ["takes NaN", 'return { side: "left", count: NaN }', "illegal", /NaN.*whole number/],
  ["returns nothing", "return", "illegal", /it sent nothing/],

  ["throws", 'throw new RangeError("oops")', "crash", /RangeError: oops \(bot.js:3\)/],
  ["rejects", 'return Promise.reject("no")', "crash", /"no"/],
  ["exits", "process.exit(3)", "crash", /exit.*3/],
  [
    "throws from a timer that it waits for",
    'return new Promise(() => setTimeout(() => { throw new Error("late") }, 5))',
    "crash",
    /a callback threw Error: late/,
  ],
  ["loops", "for (;;);", "timeout", /did not move within 600ms/],
  ["never answers", "return new Promise(() => {})", "timeout", /did not move/],
];

describe("a module", () => {
  test.for(MODULE_FAULTS)("%s", async ([, move, reason, detail], { box }) => {
    expectOnlyForfeits(await play(box, box.write("bot.js", moduleBot(move))), reason, detail);
  });

  test.for(MODULE_FAULTS.filter(([name]) => /NaN|nothing|throws|exits|loops/.test(name)))(
    "%s, isolated",
    async ([, move, reason, detail], { box }) => {
      expectOnlyForfeits(await play(box, box.write("bot.js", moduleBot(move)), ["--isolate"]), reason, detail);
    },
  );

  test.for([
    ["loops in set-up", "for (;;);", "timeout", /did not get ready/],
    ["returns no chooser", "return 5", "crash", /must return a function/],
    [
      "throws later from a timer",
      'setTimeout(() => { throw new Error("late") }, 10)',
      "crash",
      /a callback threw Error: late/,
    ],
    ["leaves a rejection behind", 'Promise.reject(new Error("late"))', "crash", /late/],
    ["throws from a microtask", 'queueMicrotask(() => { throw new Error("late") })', "crash", /late/],
    ["exits from a timer", "setTimeout(() => process.exit(0))", "crash", /process.exit\(0\)/],
    ["loops in a timer", "setTimeout(() => { for (;;); })", "timeout", /callbacks did not return/],
    [
      "ponders in an endless chain of promises",
      "(async () => { for (;;) await null; })()",
      "timeout",
      /callbacks did not return/,
    ],
    ["waits for a child that never ends", 'processes.execSync("sleep 100")', "timeout", /did not get ready/],
  ])("%s", async ([, setUp, reason, detail], { box }) => {
    expectOnlyForfeits(await play(box, box.write("bot.js", moduleBot("", setUp))), reason, detail);
  });

  test("that ponders in timers takes no time from an asynchronous opponent", async ({ box }) => {
    // The timers sleep instead of spinning, so that no wait for a core can excuse the opponent.
    const ponders = `
      const ponder = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
      export default { game: "tickets", start: () => ({ to, from }) => {
        if (to - from === 2) for (let i = 0; i < 3; i++) setTimeout(ponder, 1);
        return "L1";
      } };`;
    const waits = `export default { game: "tickets", start: () => async () => {
      for (let i = 0; i < 2; i++) await new Promise((resolve) => setTimeout(resolve, 40));
      return "L1";
    } };`;
    const bots = [box.write("ponders.js", ponders), box.write("waits.js", waits)];
    await box.json(["run", ...bots, ..."--n 2 --boards 1 --move-time 600ms --out out".split(" ")], OWN_PROCESS);
    const games = box.csv("out/games.csv", { cast: true });
    expect(games.map((game) => game.reason)).toEqual(["finished", "finished"]);
    expect(games[0].second_us).toBeGreaterThan(30_000);
    expect(games[0].second_us).toBeLessThan(600_000);
  });

  test("that hangs in mid-game keeps the moves before it, and replays", async ({ box }) => {
    const { games } = await play(box, box.write("bot.js", moduleBot("while (from > 0);")));
    expect(games.slice(2, 4).map(({ moves }) => moves)).toEqual(["L1 R1", "R1 L1 R1"]);
    expect((await box.inProcess("replay out 4")).stdout).toMatch(
      /cost \d+ points?\W.*best.* was R2[\s\S]*bot forfeits \(timeout\): it did not move within 600ms/,
    );
  });

  test("that writes into its board and view, and floods its output, harms no one", async ({ box }) => {
    const flood =
      'for (let i = 0; i < 300; i++) { console.log("x".repeat(1e5)); fs.writeSync(1, "y"); fs.writeFileSync(1, "y"); fs.write(1, "y", () => {}); process.stderr.write("z") }';
    await play(box, box.write("bot.js", moduleBot("")));
    const clean = box.timeless("out");
    await play(
      box,
      box.write(
        "bot.js",
        moduleBot(
          "view.from = 99; view.to = 0",
          `board.k = 99; ${flood}; Promise.resolve().then(() => tickets.fill(0))`,
        ),
      ),
      ["--force"],
    );
    expect(box.timeless("out")).toEqual(clean);
    expect(box.read("out/output.log").length).toBeLessThan(5000);
  });

  test("that eats memory is contained by --isolate and --memory", async ({ box }) => {
    const greedy = box.write(
      "bot.js",
      moduleBot("for (const kept = []; kept.length < 40; ) kept.push(Buffer.alloc(2 ** 25))"),
    );
    expectOnlyForfeits(
      await play(box, greedy, ["--isolate", "--memory", "300MB"]),
      "crash",
      /allocation failed|killed by/,
    );
  });
});

describe("a program", () => {
  test.for([
    [
      "prints debug text before its move",
      programBot("echo thinking; echo L1"),
      "illegal",
      /"thinking", but a move is L or R/,
    ],
    ["talks nonsense and leaves", programBot("echo NaN; exit"), "illegal", /"NaN"/],
    ["dies", programBot("exit 3"), "crash", /exited with code 3/],
    ["is killed", programBot("kill -SEGV $$"), "crash", /SIGSEGV|139/],
    ["closes its output", programBot("exec >&-; sleep 100"), "crash", /closed its output/],
    ["dies while a child holds its output", programBot("setsid sleep 100 & exit 5"), "crash", /code 5/],
    ["loops", programBot("while :; do :; done"), "timeout", /did not move/],
    ["hangs in set-up", programBot("echo L1", "sleep 100"), "timeout", /did not get ready/],
    ["answers late", programBot("sleep 1; echo R2"), "timeout", /did not move/],
    ["floods its output with blank lines", programBot("yes ''"), "timeout", /did not move/],
    ["floods stderr for ever", programBot("yes noise >&2"), "timeout", /did not move/],
    ["sends one endless line", programBot("tr '\\0' x < /dev/zero"), "illegal", /line longer than 65536 bytes/],
  ])("%s", async ([, script, reason, detail], { box, need }) => {
    need("setsid");
    box.write("bot.sh", script);
    expectOnlyForfeits(await play(box, "cmd:exec sh bot.sh"), reason, detail);
    expect(box.read("out/faults.csv").length).toBeLessThan(4000);
  });

  test("that floods stderr and then moves loses nothing", async ({ box }) => {
    box.write("bot.sh", programBot("head -c 3000000 /dev/zero | tr '\\0' x >&2; echo L1"));
    expect((await play(box, "cmd:sh bot.sh")).faults).toEqual([]);
    expect(box.read("out/output.log")).toMatch(/^--- bot ---\nx{4096}\n$/);
  });
});

test("taking more than remain is illegal, and the summary gives the command that replays it", async ({ box }) => {
  const { code, stdout } = await box.turneu(
    `run ${box.write("bot.js", ticketBot('return "L2"'))} greedy --n 3 --k 2 --values positive --boards 30 --out out`,
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /bot forfeited 30 games. The first \(illegal\): it sent "L2", but only 1 ticket remains\n {2}turneu replay out 2\n/,
  );
});

test("timeouts in a row stop a run, even of two hanging bots, and it can resume", async ({ box }) => {
  const bot = box.write(
    "bot.js",
    ticketBot('while (existsSync("stuck"));', { top: 'import { existsSync } from "node:fs";' }),
  );
  box.write("stuck", "");
  const { code, stderr } = await box.turneu(
    `run a=${bot} b=${bot} --boards 50 --move-time 100ms --max-timeouts 3 --out out`,
  );
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/a timed out .* in 3 games in a row[\s\S]*turneu run --resume out/),
  ]);
  await box.shell("rm stuck");
  const { games, leaderboard } = await box.json("run --resume out --move-time 5s");
  expect([games, leaderboard.map(({ forfeits }) => forfeits)]).toEqual([100, [3, 3]]);
});

test("a run that is suspended for longer than the move time loses nothing", async ({ box }) => {
  box.write("bot.js", ticketBot("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)"));
  box.write(
    "bot.sh",
    "while read -r word rest; do [ $word = move ] && { : > playing; sleep 0.02; echo L1; } || echo ready; done",
  );
  const run = box.start(["run", "./bot.js", "cmd:sh bot.sh", ..."--n 20 --boards 4 --move-time 1s --json".split(" ")]);
  await until(() => existsSync(box.path("playing")), "the first game");
  run.child.kill("SIGSTOP");
  await sleep(1500);
  run.child.kill("SIGCONT");
  expect(JSON.parse((await run.done).stdout)).toMatchObject({ games: 8, faults: [] });
});

describe("no child outlives the run", () => {
  const pids = (box) => (existsSync(box.path("pids")) ? box.read("pids").trim().split("\n").map(Number) : []);

  test.for(["its end", "SIGINT", "SIGTERM", "SIGHUP"])("at %s", async (ending, { box, need }) => {
    need("setsid", "ps");
    box.write(
      "bot.sh",
      `sleep 100 & echo $! >> pids; setsid sleep 100 & echo $! >> pids; echo $$ >> pids; trap '' TERM INT HUP\n${programBot("echo L1")}; sleep 100`,
    );
    box.write(
      "bot.js",
      ticketBot("", {
        top: 'import { spawn } from "node:child_process"; import { appendFileSync } from "node:fs"; appendFileSync("pids", spawn("sleep", ["100"], { detached: true, stdio: "ignore" }).pid + "\\n");',
      }),
    );
    const run = box.start([
      "run",
      "cmd:sh bot.sh; true",
      "./bot.js",
      "--workers",
      "1",
      "--boards",
      ending === "its end" ? "3" : "1000000",
    ]);
    await until(() => pids(box).length === 8, "the bots to start");
    if (ending !== "its end") run.child.kill(ending);
    expect((await run.done).code).toBe(ending === "its end" ? 0 : 130);
    await until(() => !pids(box).some(isAlive), "the children to end", 3);
    expect(box.list(".tmp")).toEqual([]);
  });

  test("and after kill -9, programs see the end of their input", async ({ box, need }) => {
    need("ps");
    box.write("bot.sh", `echo $$ >> pids\n${programBot("echo L1")}`);
    const run = box.start(["run", "cmd:sh bot.sh", "greedy", "--workers", "1", "--boards", "1000000"]);
    await until(() => pids(box).length === 2, "the bot to start");
    expect(isAlive(pids(box)[1])).toBe(true);
    run.child.kill("SIGKILL");
    await until(() => !pids(box).some(isAlive), "the bot to end", 5);
  });
});
