import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { expect } from "vitest";
import { CLI, OWN_PROCESS, ROOT, test } from "./sandbox.ts";

test("a bare run writes every file, and its tables agree with its games", async ({ box }) => {
  const { code, stdout, stderr } = await box.turneu("run");
  expect([code, stderr]).toEqual([0, ""]);
  expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(100);
  const out = /^Results: (results\/.+)$/m.exec(stdout)[1];
  const header = (name) => box.read(`${out}/${name}.csv`).split("\n")[0];
  expect(["leaderboard", "pairings", "games", "boards"].map(header)).toEqual([
    "rank,strategy,games,wins,draws,losses,forfeits,score,elo,elo_low,elo_high,mean_margin,margin_low,margin_high,mean_regret,perfect_move_rate,mean_game_us,p50_move_us,p99_move_us",
    "strategy,opponent,games,wins,draws,losses,mean_margin,margin_low,margin_high",
    "game,board,n,k,first,second,first_score,second_score,winner,reason,first_regret,second_regret,first_us,second_us,moves",
    "board,k,tickets,value",
  ]);
  const [boards, games, leaderboard, breakdown] = ["boards", "games", "leaderboard", "breakdown"].map((name) =>
    box.csv(`${out}/${name}.csv`, { cast: true }),
  );
  expect([boards.length, games.length, leaderboard.map(({ strategy }) => strategy)]).toEqual([
    1000,
    6000,
    ["optimal", "greedy", "random"],
  ]);
  expect(
    games.filter(
      (game) =>
        game.first_score - game.second_score !== boards[game.board - 1].value - game.first_regret + game.second_regret,
    ),
  ).toEqual([]);

  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  for (const row of leaderboard) {
    const own = games.flatMap((game) =>
      ["first", "second"].filter((seat) => game[seat] === row.strategy).map((seat) => ({ game, seat })),
    );
    expect(own.filter(({ game, seat }) => game.winner === seat)).toHaveLength(row.wins);
    expect(
      mean(own.map(({ game, seat }) => (game.first_score - game.second_score) * (seat === "first" ? 1 : -1))),
    ).toBeCloseTo(row.mean_margin, 2);
    expect(mean(own.map(({ game, seat }) => game[`${seat}_regret`]))).toBeCloseTo(row.mean_regret, 2);
    const band = breakdown.find(({ strategy, by, low }) => strategy === row.strategy && by === "k" && low === 3);
    expect(
      mean(own.filter(({ game }) => game.k >= 3 && game.k <= 5).map(({ game, seat }) => game[`${seat}_regret`])),
    ).toBeCloseTo(band.mean_regret, 2);
  }
  expect(leaderboard[0]).toMatchObject({ mean_regret: 0, perfect_move_rate: 1 });
});

test("workers, a further entrant and further boards change no game", async ({ box }) => {
  await box.json("run random noisy greedy --boards 300 --workers 1 --out one");
  const cores = availableParallelism();
  const { stderr } = await box.inProcess(`run random noisy greedy --boards 300 --workers ${cores + 1} --out three`);
  expect(box.timeless("three")).toEqual(box.timeless("one"));
  expect(stderr).toBe(
    `warning: ${cores + 1} workers share ${cores} cores, so times will be too long and bots may time out\n`,
  );
  await box.json("run greedy optimal noisy random --boards 400 --out more");
  const plays = (folder) =>
    box.csv(`${folder}/games.csv`).map(({ board, first, second, moves }) => [board, first, second, moves].join());
  const more = new Set(plays("more"));
  expect(plays("one").filter((play) => !more.has(play))).toEqual([]);
  await box.json("run random noisy greedy --boards 300 --seed 2 --out other");
  expect(plays("other").filter((play) => more.has(play)).length).toBeLessThan(50);
});

test("the reference run is current (npm run reference renews it)", async ({ box }) => {
  await box.shell(`cp -r "${ROOT}/results/reference" stored`);
  const { entrants, settings } = JSON.parse(box.read("stored/run.json")).request;
  await box.json([
    "run",
    ...entrants,
    ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
    "--out",
    "fresh",
  ]);
  expect(box.timeless("fresh")).toEqual(box.timeless("stored"));
});

test("a run's own boards, in any CSV style or on standard input, give the same games", async ({ box }) => {
  await box.json("run --boards 20 --out plain");
  await box.json("run --boards 20 --csv-delimiter ; --csv-bom --out excel");
  expect(box.read("excel/games.csv")).toMatch(/^\ufeffgame;board;/);
  await box.json("run --boards-file excel/boards.csv --out again");
  await box.json("run --boards-file - --out piped", { input: box.read("plain/boards.csv") });
  for (const folder of ["again", "piped"]) expect(box.timeless(folder)).toEqual(box.timeless("plain"));
});

test("labels stay text in files and on the terminal", async ({ box }) => {
  const { stdout } = await box.turneu([
    "run",
    "=SUM(A1)=greedy",
    'a,"b"\x1b[31m=random',
    "--boards",
    "2",
    "--out",
    "out",
  ]);
  expect(stdout).toContain('a,"b"\\x1b[31m');
  expect(stdout).not.toContain("\x1b");
  for (const [file, column] of [
    ["leaderboard", "strategy"],
    ["pairings", "opponent"],
    ["games", "first"],
    ["breakdown", "strategy"],
  ]) {
    expect(new Set(box.csv(`out/${file}.csv`).map((row) => row[column]))).toEqual(
      new Set(["'=SUM(A1)", 'a,"b"\x1b[31m']),
    );
  }
  expect((await box.json("replay out 1")).players[0]).toBe("=SUM(A1)");
});

test("a config file gives flags, and the command line wins", async ({ box }) => {
  box.write(
    "config.json",
    '\ufeff{ "entrants": ["greedy", "optimal"], "boards": 7, "move-time": "1s", "values": "-3..3", "out": "a" }',
  );
  expect(await box.json("run --config config.json --out b")).toMatchObject({ out: "b", games: 14 });
  box.write("config.json", '{ "bords": 7 }');
  await box.refuses("run --config config.json", /unknown flag --bords; did you mean --boards\?/);
  box.write("config.json", '{ "boards": null }');
  await box.refuses("run --config config.json", /config.json: "boards" is null/);
  box.write("config.json", '{\n  "boards": 7,\n  "seed": one\n}');
  await box.refuses("run --config config.json", /config.json, line 3: this is not valid JSON/);
});

test("--no-out writes nothing", async ({ box }) => {
  expect([(await box.json("run --boards 2 --no-out")).out, box.list()]).toEqual([null, []]);
});

test("with a decimal comma, every file has the same figures, and the run still opens", async ({ box }) => {
  box.bring("kuhn.mjs", "always-bets.mjs", "equilibrium.mjs");
  box.write(
    "game.mjs",
    'import kuhn from "./kuhn.mjs"; export default { ...kuhn, score: (...at) => kuhn.score(...at) / 4 };',
  );
  const command = "run ./always-bets.mjs ./equilibrium.mjs --game ./game.mjs --boards 12 --seed 1";
  await box.json(`${command} --out point`);
  await box.json(`${command} --csv-decimal , --out comma --report`);
  for (const name of ["games.csv", "leaderboard.csv", "pairings.csv", "breakdown.csv"]) {
    expect(box.read(`comma/${name}`), name).toMatch(/^[^.]*;-?0,\d[^.]*$/);
    const figures = (rows) =>
      rows.map((row) =>
        Object.keys(row).flatMap((column) => (column.endsWith("_us") ? [] : row[column].replace(",", "."))),
      );
    expect(figures(box.csv(`comma/${name}`, { delimiter: ";" }))).toEqual(figures(box.csv(`point/${name}`)));
  }
  expect(await box.json("replay comma 3")).toEqual(await box.json("replay point 3"));
});

test.for([
  ["run --n 101", /--n: "101" is not a whole number from 1 to 100/],
  ["run --k 0", /--k: "0"/],
  ["run --n 3 --k 5", /--k 5 is more than --n 3/],
  ["run --values -40000..5", /--values: "-40000"/],
  ["run --boards abc", /--boards: "abc"/],
  ["run --boards 1 --boards 2", /more than once/],
  ["run --move-time 1s --moveTime 2s", /--move-time is given more than once/],
  ["run --no-boards-file", /there is no --no-boards-file/],
  ["run --csv-decimal , --csv-delimiter ,", /needs another --csv-delimiter/],
  ["run --boards", /--boards needs a value/],
  ["run --workers 9999", /from 1 to 256/],
  ["run --json=perhaps", /neither true nor false/],
  ["run --move-time 5", /with its unit/],
  ["run gredy optimal", /unknown strategy "gredy"; did you mean greedy\?/],
  ["run lookahead:dept=2 greedy", /unknown option "dept"; did you mean depth\?/],
  ["run lookahead:depth=999 greedy", /depth: "999" is not a whole number from 1 to 100/],
  ["run greedy greedy", /two entrants are called "greedy"/],
  ["run greedy", /at least two entrants/],
  ["run --boards-file none.csv", /cannot read none.csv: there is no such file/],
  ["run --boards all", /cannot be listed/],
  ["solve --k 2 --tickets 1,2.5", /ticket 2: "2.5"/],
  ["solve --tickets 1,2", /needs --k/],
  ["rnu", /did you mean run\?/],
])("%s is refused before anything is written", ([command, message], { box }) => box.refuses(command, message));

test("the process refuses with exit code 2, one line on stderr and nothing on stdout", async ({ box }) => {
  await box.refuses("run --boards abc", /^turneu: --boards: "abc".*\n$/, OWN_PROCESS);
});

test("a run is replaced only by --force, which leaves other files alone", async ({ box }) => {
  await box.json("run --boards 3 --format knockout --out out");
  box.write("out/notes.txt", "mine");
  await box.refuses("run --out out", /holds a run already/);
  expect(box.csv("out/boards.csv")).toHaveLength(3);
  await box.json("run --boards 2 --out out --force");
  expect([
    box.csv("out/boards.csv").length,
    box.read("out/notes.txt"),
    existsSync(box.path("out/bracket.csv")),
  ]).toEqual([2, "mine", false]);
});

test("--force leaves the old run until the new one can be resumed", async ({ box }) => {
  await box.json("run --boards 300 --out own");
  const old = box.timeless("own");
  expect(
    (await box.shell("cp own/boards.csv many.csv; cp -r own stale; ulimit -f 0; turneu run --out own --force")).code,
  ).toBe(3);
  expect(box.timeless("own")).toEqual(old);

  // Killed after its manifest, with the old run's other files still there.
  await box.json("run greedy noisy --boards 5 --out new");
  box.write("stale/run.json", box.read("new/run.json").replace('"finished"', '"running"'));
  await box.json("run --resume stale");
  expect(box.timeless("stale")).toEqual(box.timeless("new"));

  await box.json("run --boards-file own/boards.csv --boards 10 --out own --force");
  await box.json("run --resume own --boards 300");
  expect(box.timeless("own")).toEqual(old);
});

test("solve gives the value, the totals and a best line, also without WebAssembly", async ({ box }) => {
  expect(await box.json("solve --k 2 --tickets -4,10,3")).toEqual({
    k: 2,
    tickets: [-4, 10, 3],
    value: 17,
    totals: [13, -4],
    line: ["R2", "L1"],
  });
  const without = box.write("without.cjs", "delete globalThis.WebAssembly;");
  const { stdout } = await box.spawn(process.execPath, ["--require", without, CLI, "solve", "--n", "100", "--k", "7"])
    .done;
  expect(stdout).toMatch(/^Value +-?\d+$/m);
  expect(stdout).toBe((await box.turneu("solve --n 100 --k 7")).stdout);
});

test("a boards file without K takes it from --k, also when the run is resumed", async ({ box }) => {
  box.bring("no-k.txt");
  expect(await box.inProcess("solve --boards-file no-k.txt --k 1")).toMatchObject({
    stdout: expect.stringContaining("first 7, second 16"),
    stderr: "",
  });
  await box.json("run --boards-file no-k.txt --k 1 --out out");
  expect((await box.json("run --resume out")).games).toBe(6);
  await box.json("run --boards 600 --out many");
  const solved = await box.json("solve --boards-file many/boards.csv");
  expect(solved.map(({ value }) => String(value))).toEqual(box.csv("many/boards.csv").map(({ value }) => value));
});

test("list names strategies with their options, and the families", async ({ box }) => {
  expect((await box.turneu("list")).stdout).toMatch(
    /lookahead[\s\S]*:depth=4[\s\S]*traps[\s\S]*minimax[\s\S]*divide-and-conquer/,
  );
});

test("a closed output is no crash", async ({ box }) => {
  await box.json("run --boards 300 --out out");
  const { code, stdout, stderr } = await box.shell(
    "set -o pipefail; turneu export out | head -n 1; turneu run --boards 2 | true",
  );
  expect([code, stdout.split(",")[0], stderr]).toEqual([0, "game", ""]);
});

test.for(["run", "compare", "tune", "league", "bench", "bisect", "hunt", "play", "solve"])(
  "%s --help lists the flags of the chosen game alone",
  async (command, { box }) => {
    const helpWith = async (...flags) => (await box.inProcess([command, ...flags, "--help"])).stdout;
    const groupsIn = (help) => help.match(/^Flags of .*/gm);

    const usual = await helpWith();
    expect(groupsIn(usual)).toEqual(["Flags of tickets:", "Flags of every command:"]);
    expect(usual).toMatch(/^ +--k +\S/m);
    expect(usual).not.toContain("--colours");
    expect(usual).toContain("Add --game NAME to see another game's flags");
    expect(usual.includes("for a referee program's")).toBe(["run", "compare", "tune", "league"].includes(command));

    const chosen = await helpWith("--game", "mastermind");
    expect(groupsIn(chosen)).toEqual(["Flags of mastermind:", "Flags of every command:"]);
    expect(chosen).toContain("--colours");
    expect(chosen).not.toContain("--values");
  },
);

test("--help lists a referee program's flags when one is the game", async ({ box }) => {
  const { stdout } = await box.inProcess(["run", "--game", "cmd:COMMAND", "--help"]);
  expect(stdout).toContain("--old-mode");
  expect(stdout).not.toContain("--values");
});

test("--help has examples, and loads no heavy module", async ({ box }) => {
  box.write("spy.cjs", 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));');
  const loadedBy = (...words) => box.spawn(process.execPath, ["--require", "./spy.cjs", CLI, ...words]).done;
  const heavy = /piscina|esbuild|zod|vega|bullmq|ioredis|csv-parse/;
  const { stdout, stderr } = await loadedBy("run", "--help");
  expect(stdout).toMatch(/--players +Players in a game, where it allows/);
  expect(stdout).toMatch(/--boards[\s\S]*--values[\s\S]*Examples:/);
  expect(stderr).not.toMatch(heavy);
  expect((await loadedBy("run", "--boards", "1")).stderr).toMatch(heavy);
});
