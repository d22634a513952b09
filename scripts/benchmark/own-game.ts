import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { GameDefinition } from "../../games/definition.ts";
import { pick, seededRandom } from "../../games/random.ts";
import { runTournament } from "../../harness/index.ts";
import type { RunOptions } from "../../harness/options.ts";
import type { Strategy } from "../../strategies/strategy.ts";
import { interleaved, scratch, tournament } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, atMost, round } from "./figure.ts";

/** Connect Four as a user would write it, in a few lines and with no thought for speed. */
const FOUR = fileURLToPath(new URL("../../../e2e/fixtures/cases/four.mjs", import.meta.url));
const BOARDS = 100_000;

/** Microseconds a move of random games, on the game's own functions and nothing else. */
function bareMove(game: Required<GameDefinition>): number {
  const random = seededRandom(1);
  const options = { ...game.options, players: 2 };
  const began = performance.now();
  let moves = 0;
  for (let played = 0; played < BOARDS; played++) {
    let state = game.start(game.board(random, options), options);
    for (; game.turn(state) !== null; moves++) state = game.play(state, pick(random, game.moves(state, 0)), random);
    assert(game.score(state, 0) + game.score(state, 1) <= 1);
  }
  return (1000 * (performance.now() - began)) / moves;
}

async function refereedMove(): Promise<number> {
  const run = (boards: number, keep: boolean) =>
    tournament(["a=random", "b=random", "--game", FOUR, "--workers", "1", "--boards", String(boards)], { keep });
  const [startUp, { seconds, out }] = [await run(1, false), await run(BOARDS, true)];
  const rows = readFileSync(join(out, "games.csv"), "utf8").trim().split("\n").slice(1);
  return (1e6 * (seconds - startUp.seconds)) / rows.reduce((sum, row) => sum + row.split(" ").length, 0);
}

export async function ownGame(): Promise<Figure[]> {
  const game = (await import(pathToFileURL(FOUR).href)).default;
  const [ours, bare] = await interleaved(5, refereedMove, async () => bareMove(game));
  return [atMost("a move of a user's game", `${round(ours)} µs`, `${round(bare)} µs`, ours / bare, 3.5)];
}

/** Processor time, of all threads, for one two-game tournament. */
export async function library(): Promise<Figure[]> {
  const source = '{ game: "tickets", name: "left", start: () => () => "L1" }';
  const bot: Strategy = { game: "tickets", name: "left", start: () => () => "L1" };
  writeFileSync(join(scratch, "left.mjs"), `export default ${source};`);
  const cost = (calls: number, options: RunOptions) => async () => {
    const before = process.cpuUsage();
    for (let call = 0; call < calls; call++) assert.equal((await runTournament({ ...options, boards: 1 })).games, 2);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / calls;
  };
  const [inline, stored] = await interleaved(
    5,
    cost(100, { entrants: [bot, "greedy"], out: false }),
    cost(3, { entrants: [join(scratch, "left.mjs"), "greedy"], out: join(scratch, "stored"), force: true }),
  );
  return [
    atLeast(
      "two games with objects, against stored",
      `${round(inline)} ms`,
      `${round(stored)} ms`,
      stored / inline,
      20,
    ),
  ];
}
