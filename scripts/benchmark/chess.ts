// Measures how much of a chess run is spent outside the engines.

import assert from "node:assert";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../../examples/chess/engine.ts";
import { interleaved, ROOT, scratch, tournament, turneu } from "../timed-commands.ts";
import { atMost, type Figure, notMeasured, round } from "./figure.ts";

const STOCKFISH = "/usr/games/stockfish";
const NODES = 5000;
const BOARDS = 16;
/** The first move mates, so a run from here is all start-up. */
const MATE_IN_ONE = "7k/8/6K1/8/8/8/8/1R6 w - - 0 1";

interface PlayedGame {
  position: string;
  moves: string[];
}

function run(flags: string[]) {
  const entrant = `${join(ROOT, "examples/chess/uci.ts")}:path=${STOCKFISH},nodes=${NODES}`;
  const game = ["--game", join(ROOT, "examples/chess/chess.ts"), "--seed", "1", "--workers", "2"];
  return tournament([`a=${entrant}`, `b=${entrant}`, ...game, ...flags], { keep: true });
}

/** Asks two engines for the same moves again, with no rules, clocks or files. */
async function askAgain(game: PlayedGame, seats: Engine[]): Promise<void> {
  const { fen } = JSON.parse(game.position) as { fen: string };
  for (const engine of seats) await engine.ask(["ucinewgame", "isready"], "readyok");
  for (const [ply, move] of game.moves.entries()) {
    const position = `position fen ${fen} moves ${game.moves.slice(0, ply).join(" ")}`;
    const lines = await seats[ply % 2].ask([position, `go nodes ${NODES}`], "bestmove");
    assert.equal(lines.at(-1)?.split(" ")[1], move);
  }
}

/** Takes a board's two games at a time, as a worker does. */
async function workThrough(queue: PlayedGame[], seats: Engine[]): Promise<void> {
  while (queue.length > 0) {
    for (const game of queue.splice(0, 2)) await askAgain(game, seats);
  }
}

async function enginesAlone(games: PlayedGame[]): Promise<number> {
  const workers = [0, 1].map(() => [new Engine(STOCKFISH), new Engine(STOCKFISH)]);
  await Promise.all(workers.flat().map((engine) => engine.ask(["uci"], "uciok")));
  const queue = [...games];
  const began = performance.now();
  await Promise.all(workers.map((seats) => workThrough(queue, seats)));
  const seconds = (performance.now() - began) / 1000;
  for (const engine of workers.flat()) engine.kill();
  return seconds;
}

export async function chess(): Promise<Figure[]> {
  if (!existsSync(STOCKFISH)) return [notMeasured("chess", STOCKFISH)];
  const mates = join(scratch, "mates.epd");
  writeFileSync(mates, `${MATE_IN_ONE}\n`.repeat(2));
  let games: PlayedGame[] = [];
  async function throughTurneu(): Promise<number> {
    const startUp = await run(["--boards-file", mates]);
    const { seconds, out } = await run(["--boards", String(BOARDS)]);
    const { stdout } = await turneu(["export", out, "--format", "jsonl"]);
    games = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as PlayedGame);
    return seconds - startUp.seconds;
  }
  const [ours, alone] = await interleaved(3, throughTurneu, () => enginesAlone(games));
  return [
    atMost("chess: the share outside the engines", `${round(ours)} s`, `${round(alone)} s`, 1 - alone / ours, 0.1),
  ];
}
