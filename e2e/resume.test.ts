import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { seededRandom } from "../games/random.ts";
import { OWN_PROCESS, ROOT, test, ticketBot, until } from "./sandbox.ts";

const size = (box, name) => statSync(box.path(name), { throwIfNoEntry: false })?.size ?? 0;

/** Slow enough for checkpoints to fall within a run, and faulty enough for faults.csv to grow. */
const DAWDLER = ticketBot('if (random() < 0.01) return "L0"', {
  setUp: "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);",
});

test.for([
  ["a round robin", "random noisy --boards 1200"],
  ["a knockout", "random noisy greedy optimal --boards 700 --format knockout"],
])("%s killed at several points ends with the files of an unbroken one", async ([, rest], { box }) => {
  const command = `run ${box.write("bot.js", DAWDLER)} ${rest} --n 1..20 --workers 2`;
  await box.json(`${command} --out whole`);
  const random = seededRandom(9);
  const points = [0, 0.3, 0.55, 0.75].map((share) => (share + 0.1 * random()) * size(box, "whole/games.csv"));
  const checkpointed = () =>
    size(box, "broken/checkpoint.json") > 0 ? JSON.parse(box.read("broken/checkpoint.json")).games : 0;
  for (const [attempt, point] of points.entries()) {
    const run = box.start(attempt === 0 ? `${command} --out broken` : "run --resume broken");
    await until(
      () => size(box, "broken/games.csv") > point && (attempt === 0 || checkpointed() > 0),
      "the run to get there",
    );
    run.child.kill("SIGKILL");
    await run.done;
  }
  // No game is ever timed the same twice, so these rows show that the games before the checkpoint were kept.
  const kept = box.read("broken/games.csv").split("\n", checkpointed() + 1);
  expect(kept.length).toBeGreaterThan(2);
  await box.json("run --resume broken");
  expect(box.read("broken/games.csv").split("\n", kept.length)).toEqual(kept);
  expect(box.timeless("broken")).toEqual(box.timeless("whole"));
});

test("Ctrl-C leaves the leaderboard so far and the command to go on; meanwhile the folder is locked", async ({
  box,
}) => {
  const run = box.start(["run", box.write("bot.js", DAWDLER), "greedy", "--boards", "1000000", "--out", "my run"]);
  await until(() => size(box, "my run/games.csv") > 5000, "some games");
  await box.refuses(["run", "--resume", "my run"], /in use by another run/);
  await box.refuses(["run", "--out", "my run", "--force"], /in use by another run/);
  run.child.kill("SIGINT");
  const { code, stdout, stderr } = await run.done;
  expect([code, stdout, stderr]).toEqual([
    130,
    expect.stringContaining("(so far)"),
    "Interrupted. Continue with: turneu run --resume 'my run'\n",
  ]);
  expect(Number(box.csv("my run/leaderboard.csv")[0].games)).toBe(box.csv("my run/games.csv").length);
  await box.json(["report", "my run"], OWN_PROCESS);
  expect(box.read("my run/report.html")).toContain("This run is unfinished: it was interrupted");
});

test("a slow board is shared out, and Ctrl-C keeps the games played on it", async ({ box }) => {
  box.write(
    "bot.js",
    ticketBot('if (options.id > 6) return "R1"', {
      top: 'import { existsSync } from "node:fs";',
      setUp:
        'if (existsSync("slow")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30); console.log(existsSync("slow"));',
    }),
  );
  const command = "run ./bot.js:id=1..12 --boards 2 --n 5 --workers 2";
  await box.json(`${command} --out whole`);
  box.write("slow", "");
  const run = box.start(`${command} --out broken --json`);
  await until(() => size(box, "broken/games.csv") > 600, "some games");
  run.child.kill("SIGINT");
  const { games, leaderboard } = JSON.parse((await run.done).stdout);
  expect([games > 0 && games < 132, leaderboard.reduce((sum, row) => sum + row.games, 0)]).toEqual([true, 2 * games]);
  expect((await box.json(`replay broken ${games}`)).board).toBe(1);
  await box.shell("rm slow");
  await box.json("run --resume broken");
  expect(box.timeless("broken")).toEqual(box.timeless("whole"));
  expect(box.read("broken/output.log")).toMatch(/^--- bot:id=1 ---\ntrue\n[^-]*false\n/);
});

test("a run that stopped before its first game resumes whole", async ({ box }) => {
  box.write("bot.js", ticketBot("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60)"));
  expect(
    (
      await box.json("run ./bot.js greedy --boards 1 --n 2 --k 1 --move-time 1ms --max-timeouts 1 --out out", {
        code: 1,
      })
    ).games,
  ).toBe(0);
  await box.json("run --resume out --move-time 5s");
  expect(box.csv("out/games.csv").map(({ game }) => game)).toEqual(["1", "2"]);
});

test("a disk that fills up is exit 3, and the run goes on once there is room", async ({ box }) => {
  const { code, stderr } = await box.shell("ulimit -f 100; turneu run --boards 1000 --out full");
  expect([code, stderr]).toEqual([
    3,
    expect.stringMatching(/^turneu: cannot write full\/games.csv: .*\n.*turneu run --resume full\n$/),
  ]);
  await box.json("run --resume full");
  await box.json("run --boards 1000 --out whole");
  expect(box.timeless("full")).toEqual(box.timeless("whole"));
  expect((await box.shell("turneu list > /dev/full")).stderr).toMatch(/the disk is full/);
});

test("more boards extend a finished run, from any folder; other flags cannot change", async ({ box }) => {
  box.write("bot.js", ticketBot(""));
  await box.json("run ./bot.js random --boards 30 --seed 5 --out short");
  await box.json("run ./bot.js random --boards 80 --seed 5 --out long");
  await box.refuses("run --resume short --seed 6", /--seed cannot change/);
  await box.refuses("run --resume short --boards 10", /played 30 boards already/);
  expect((await box.shell("cd short; turneu run --resume . --boards 80 --seed 5")).code).toBe(0);
  expect(box.timeless("short")).toEqual(box.timeless("long"));
});

test("a change to an entrant's code or to the boards file is refused by name", async ({ box }) => {
  const files = {
    "lib.js": ["export const one = 1;", /the code of bot \(.\/bot.js\) has changed/],
    "sub/bot.sh": [
      'while read -r command rest; do echo >> "$@"; [ $command = move ] && echo L1 || echo ready; done',
      /the code of sh .* has changed/,
    ],
    "boards.txt": ["2 1 5 6 1 1 7", /the boards file boards.txt has changed/],
  };
  for (const [name, [contents]] of Object.entries(files)) box.write(name, contents);
  box.write("bot.js", ticketBot("", { top: 'import "./lib.js";' }));
  await box.json([
    "run",
    "./bot.js",
    "sh=cmd:cd sub && sh bot.sh notes.txt",
    ..."--boards-file boards.txt --boards 1 --out out".split(" "),
  ]);
  for (const [name, [contents, message]] of Object.entries(files)) {
    box.write(name, contents.replace(/1|5/, "2"));
    await box.refuses("run --resume out --boards 2", message);
    box.write(name, contents);
  }
  expect((await box.json("run --resume out --boards 2")).games).toBe(4);
});

test("stored data of format 1 still opens", async ({ box }) => {
  cpSync(join(ROOT, "e2e/fixtures/format-1"), box.folder, { recursive: true });
  for (const [folder, command] of [
    ["tickets", "random greedy noisy --n 1..12"],
    ["mastermind", "random minimax --game mastermind --rank-by wins"],
  ]) {
    const stored = box.timeless(folder);
    expect((await box.json(`replay ${folder} 2`)).steps.map(({ move }) => move).join(" ")).toBe(
      box.csv(`${folder}/games.csv`)[1].moves,
    );
    await box.json(`report ${folder}`);
    await box.json(`run --resume ${folder}`);
    for (const name of ["games.csv", "boards.csv", "faults.csv"]) expect(box.timeless(folder)[name]).toBe(stored[name]);
    const resumed = await box.json(`run --resume ${folder} --boards 12`);
    expect(resumed.distinct_boards).toBe(12);
    await box.json(`run ${command} --boards 12 --out fresh-${folder}`);
    expect(box.timeless(folder)).toEqual(box.timeless(`fresh-${folder}`));
  }
  await box.json("report baseline");
  const { results } = await box.json("bench --against baseline --threshold 10000% --time-limit 1ms");
  expect(results).toMatchObject([
    { strategy: "greedy", method: "side-by-side", old_mean_regret: results[0].mean_regret },
  ]);
});

test.for([
  ["format-2/tickets", "random greedy noisy --n 1..12 --rank-by margin"],
  ["format-2/mastermind", "random minimax --game mastermind --rank-by wins --csv-decimal ,"],
  ["format-3/tickets", "random greedy noisy --n 1..12 --rank-by margin"],
  ["format-3/pig", "hold:at=2..4 --game pig --goal 10 --players 3"],
])("the stored run %s still opens", async ([folder, command], { box }) => {
  cpSync(join(ROOT, "e2e/fixtures", folder), box.path("old"), { recursive: true });
  expect((await box.json("replay old 2")).reason).toBe("finished");
  const results = [
    await box.json("run --resume old --boards 12"),
    await box.json(`run ${command} --boards 12 --out new`),
  ];
  const [resumed, fresh] = results.map(({ headline, pairings, distinct_boards }) => ({
    headline,
    pairings,
    distinct_boards,
  }));
  expect(resumed).toEqual(fresh);
});
