// Turns the output of `turneu export RUN --format jsonl`, on standard input, into PGN on standard output.

import { createInterface } from "node:readline";
import { Chess, DEFAULT_POSITION } from "chess.js";
import type { Board } from "./chess.ts";

/** The fields of an exported game that PGN needs. The first seat is White. */
interface ExportedGame {
  game: number;
  first: string;
  second: string;
  winner: string;
  reason: string;
  moves: string[];
  /** The board, as JSON. */
  position: string;
}

const RESULTS: Record<string, string> = { first: "1-0", second: "0-1", draw: "1/2-1/2" };
const TERMINATIONS: Record<string, string> = {
  finished: "normal",
  timeout: "time forfeit",
  illegal: "rules infraction",
};

/** chess.js writes the values of tags as they are. */
const escaped = (name: string) => name.replace(/["\\]/g, "\\$&");

function pgnOf({ game, first, second, winner, reason, moves, position }: ExportedGame): string {
  const { fen } = JSON.parse(position) as Board;
  const chess = new Chess(fen);
  for (const move of moves) chess.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });
  const tags = {
    Event: "turneu",
    Round: String(game),
    White: escaped(first),
    Black: escaped(second),
    Result: RESULTS[winner] ?? "*",
    Termination: TERMINATIONS[reason] ?? "abandoned",
    ...(fen !== DEFAULT_POSITION && { SetUp: "1", FEN: fen }),
  };
  for (const [name, value] of Object.entries(tags)) chess.setHeader(name, value);
  return chess.pgn({ maxWidth: 80 });
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(`${pgnOf(JSON.parse(line) as ExportedGame)}\n`);
}
