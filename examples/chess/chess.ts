// Chess, with the rules of chess.js. White has seat 0, and moves are written as UCI engines write them: e2e4, e7e8q.

import { Chess } from "chess.js";
import { defineGame } from "turneu";
import { randomOpening, readOpening } from "./openings.ts";
import { describeMove, picture } from "./picture.ts";

export interface Board {
  fen: string;
}

export type Ending =
  "checkmate" | "stalemate" | "insufficient material" | "the fifty-move rule" | "threefold repetition";

export interface State {
  /** The position in which the game began, as a FEN. */
  opening: string;
  moves: string[];
  /** The present position. */
  fen: string;
  /** The positions that could still be repeated, the present one last. */
  seen: string[];
  ending: Ending | null;
}

export const seatToMove = (fen: string) => (fen.includes(" w ") ? 0 : 1);

/** The last two fields of a FEN only count moves, and do not make it another position. */
export const positionOf = (fen: string) => fen.split(" ", 4).join(" ");

/** A draw that a player could claim is taken to be claimed. */
function endingOf(chess: Chess, seen: string[]): Ending | null {
  if (chess.isCheckmate()) return "checkmate";
  if (chess.isStalemate()) return "stalemate";
  if (chess.isInsufficientMaterial()) return "insufficient material";
  if (chess.isDrawByFiftyMoves()) return "the fifty-move rule";
  return seen.filter((position) => position === seen.at(-1)).length >= 3 ? "threefold repetition" : null;
}

/** Making a move is the slowest step, and `play` nearly always follows the `check` of the same move. */
let lastStep: { fen: string; move: string; chess: Chess } | undefined;

/** The position after a move. Throws if the move is not legal. */
function after(fen: string, move: string): Chess {
  if (lastStep?.fen === fen && lastStep.move === move) return lastStep.chess;
  const chess = new Chess(fen);
  const made = chess.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });
  if (made.lan !== move) throw new Error(`chess.js reads it as ${made.lan}`);
  lastStep = { fen, move, chess };
  return chess;
}

export default defineGame({
  name: "chess",
  describe: "Chess, from random openings or from a file of FEN or EPD lines",
  players: 2,
  options: { plies: { default: 4, min: 0, max: 40, whole: true, describe: "Random half-moves in an opening" } },
  board: (random, { plies }): Board => ({ fen: randomOpening(random, plies) }),
  readBoard: (text): Board => ({ fen: readOpening(text) }),
  start(board): State {
    const chess = new Chess(board.fen);
    const fen = chess.fen();
    const seen = [positionOf(fen)];
    return { opening: fen, moves: [], fen, seen, ending: endingOf(chess, seen) };
  },
  turn: ({ fen, ending }) => (ending ? null : seatToMove(fen)),
  moves: ({ fen }) => new Chess(fen).moves({ verbose: true }).map(({ lan }) => lan),
  // Listing all moves takes chess.js many times as long as trying one.
  check({ fen }, reply) {
    const move = String(reply).trim().toLowerCase();
    try {
      after(fen, move);
    } catch {
      throw new Error(`it is no legal move in ${fen}; write moves like e2e4 or e7e8q`);
    }
    return move;
  },
  play(state, move: string): State {
    const chess = after(state.fen, move);
    const fen = chess.fen();
    // After a capture or a pawn's move, the count of half-moves is 0 and no earlier position can return.
    const canRepeat = fen.split(" ")[4] !== "0";
    const seen = [...(canRepeat ? state.seen : []), positionOf(fen)];
    return { opening: state.opening, moves: [...state.moves, move], fen, seen, ending: endingOf(chess, seen) };
  },
  score({ fen, ending }, seat) {
    if (ending === "checkmate") return seat === seatToMove(fen) ? 0 : 1;
    return ending ? 0.5 : 0;
  },

  clone: (state) => state,
  viewText: ({ opening, moves }) => `fen ${opening} moves ${moves.join(" ")}`,
  draw: ({ fen, ending }) => new Chess(fen).ascii() + (ending ? `\nThe game has ended by ${ending}.` : ""),
  picture,
  describeMove,
  howToMove: "Type a move like e2e4, or e7e8q to promote.",
});
