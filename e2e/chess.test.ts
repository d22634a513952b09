// The chess example, with Debian's Stockfish and with engines that misbehave.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { findTool, OWN_PROCESS, ROOT, test } from "./sandbox.ts";

const example = (name) => join(ROOT, "examples/chess", name);
const uci = (label, options) => `${label}=${example("uci.ts")}:${options}`;
const GAME = ["--game", example("chess.ts")];
/** Debian keeps its games in a folder that is not on every user's path. */
const STOCKFISH = findTool("stockfish") ?? "/usr/games/stockfish";

const BOOK = `rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - bm Nf3; id "open, game";
rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1
8/5k2/8/8/8/8/3QK3/8 w - - hmvc 0; fmvn 60;
`;

test("Stockfish plays a book of openings, and the PGN is rated like the run", async ({ box, need }) => {
  need(STOCKFISH);
  const engines = [uci('deep "one"', `path=${STOCKFISH},nodes=2000,Hash=1`), uci("flat", `path=${STOCKFISH},depth=1`)];
  const flags = [...GAME, "--boards-file", box.write("book.epd", BOOK)];
  const bot = `${example("alpha-beta.ts")}:depth=1`;
  const run = await box.json(["run", ...engines, bot, ...flags, "--out", "run"], OWN_PROCESS);
  expect([run.games, run.faults]).toEqual([18, []]);
  const [deep, flat, small] = run.leaderboard;
  expect([deep.strategy, flat.strategy, small.strategy]).toEqual(['deep "one"', "flat", "alpha-beta:depth=1"]);
  expect(deep.data_nodes).toBeGreaterThan(1000);
  expect(flat.data_depth).toBe(1);

  const script = join(ROOT, "dist/examples/chess/write-pgn.js");
  await box.shell(`turneu export run --format jsonl | "${process.execPath}" "${script}" > games.pgn`);
  const results = ({ leaderboard }) =>
    leaderboard.map((row) => [row.strategy, row.wins, row.draws, row.losses, row.elo]);
  expect(results(await box.json("rate games.pgn"))).toEqual(results(await box.json("rate run")));
  expect(results(await box.json("rate games.pgn")).map((row) => row.slice(0, 4))).toEqual(
    results(run).map((row) => row.slice(0, 4)),
  );
});

/** An engine that notes what it is told, and does this when it is to move. */
function engine(box, onGo) {
  const path = box.write(
    "engine.sh",
    `#!/bin/sh
while read -r line; do echo "$line" >> heard
  case $line in
    uci) echo "option name Skill Level type spin"; echo uciok;;
    isready) echo readyok;;
    go*) ${onGo};;
  esac
done`,
  );
  chmodSync(box.path(path), 0o755);
  return path;
}

const againstRandom = (box, options, ...flags) =>
  box.json(["run", uci("mock", options), "random", ...GAME, "--boards", "1", "--workers", "1", ...flags], OWN_PROCESS);

test("an engine gets its settings and both clocks, and its death is a forfeit with its output", async ({ box }) => {
  const path = engine(box, "echo out of memory >&2; exit 3");
  const run = await againstRandom(box, `path=${path},skill_level=3`, "--time", "60s+1s");
  expect(run.leaderboard.find(({ strategy }) => strategy === "mock").forfeits).toBe(2);
  expect(run.faults[0].detail).toMatch(/engine.sh exited with 3, after it printed: out of memory/);
  expect(box.read("heard")).toMatch(/^setoption name Skill Level value 3$/m);
  expect(box.read("heard")).toMatch(/^go wtime 60000 btime 60000 winc 1000 binc 1000$/m);
  expect(box.read("heard")).toMatch(/^go wtime 6\d{4} btime 60000 winc 1000 binc 1000$/m);
});

test.for([[], ["--isolate"]])("a wrong path or setting is refused before any game (%#)", async (flags, { box }) => {
  box.write("heard", "");
  const refuses = (options, message) =>
    box.refuses(["run", uci("mock", options), "random", ...GAME, ...flags], message, OWN_PROCESS);
  await refuses("path=./no-engine", /cannot start.*no-engine was not found; name its program with the option path/);
  await refuses(`path=${engine(box, ":")},Skill=3`, /cannot start.*has no setting Skill; it has Skill_Level/);
});

test("an engine that is still thinking is not asked about the next game", async ({ box }) => {
  const run = await againstRandom(
    box,
    `path=${engine(box, ":")},nodes=5`,
    "--move-time",
    "500ms",
    "--setup-time",
    "9s",
  );
  expect(run.faults.map(({ reason }) => reason)).toEqual(["timeout"]);
  expect(
    box
      .read("heard")
      .match(/^(uci|go nodes 5)$/gm)
      .slice(-4),
  ).toEqual(["uci", "go nodes 5", "uci", "go nodes 5"]);
});
