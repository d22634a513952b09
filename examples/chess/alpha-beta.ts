// A small chess bot: alpha-beta to a fixed depth, on material and on where the pieces stand. Its options are there to be tuned.

import { Chess, type Move } from "chess.js";
import { defineStrategy } from "turneu";
import { type Board, positionOf, type State } from "./chess.ts";

/** The values are in hundredths of a pawn. `centre` is for each step of a knight or bishop inwards, and `advance` for each of a pawn. */
const options = { depth: 2, knight: 300, bishop: 320, rook: 500, queen: 900, centre: 8, advance: 6 };
type Options = typeof options;

const MATE = 100_000;

function pieceWorth(piece: string, file: number, ranksAdvanced: number, weights: Options): number {
  const stepsInwards = 7 - Math.abs(file - 3.5) - Math.abs(ranksAdvanced - 3.5);
  if (piece === "p") return 100 + weights.advance * (ranksAdvanced - 1);
  if (piece === "n") return weights.knight + weights.centre * stepsInwards;
  if (piece === "b") return weights.bishop + weights.centre * stepsInwards;
  if (piece === "r") return weights.rook;
  return piece === "q" ? weights.queen : 0;
}

/** The lead of the side to move. It reads the FEN itself, which is much quicker than loading that into chess.js. */
function evaluate(fen: string, weights: Options): number {
  const [placement, side] = fen.split(" ");
  let whitesLead = 0;
  for (const [row, text] of placement.split("/").entries()) {
    const squares = text.replace(/\d/g, (empty) => " ".repeat(Number(empty)));
    for (const [file, letter] of [...squares].entries()) {
      const piece = letter.toLowerCase();
      if (letter === piece) whitesLead -= pieceWorth(piece, file, row, weights);
      else whitesLead += pieceWorth(piece, file, 7 - row, weights);
    }
  }
  return side === "w" ? whitesLead : -whitesLead;
}

/** Captures come first, since a good move early lets alpha-beta skip the most. */
function movesIn(fen: string): Move[] {
  const moves = new Chess(fen).moves({ verbose: true });
  return moves.sort((one, other) => Number(other.isCapture()) - Number(one.isCapture()));
}

class Search {
  nodes = 0;
  private readonly weights: Options;
  private readonly seen: string[];

  constructor(weights: Options, seen: string[]) {
    this.weights = weights;
    this.seen = seen;
  }

  /** What a move is worth to the side that makes it. A return to an earlier position counts as a draw. */
  private worthOf(move: Move, depth: number, alpha: number, beta: number): number {
    this.nodes++;
    if (move.san.endsWith("#")) return MATE + depth;
    if (this.seen.includes(positionOf(move.after))) return 0;
    if (depth <= 1) return -evaluate(move.after, this.weights);
    return -this.best(move.after, depth - 1, -beta, -alpha).worth;
  }

  /** A mate has been seen before this is called, so a position without moves is a stalemate. */
  best(fen: string, depth: number, alpha = -Infinity, beta = Infinity): { move: string; worth: number } {
    let best: { move: string; worth: number } | undefined;
    for (const move of movesIn(fen)) {
      const worth = this.worthOf(move, depth, Math.max(alpha, best?.worth ?? alpha), beta);
      if (!best || worth > best.worth) best = { move: move.lan, worth };
      if (worth >= beta) break;
    }
    return best ?? { move: "", worth: 0 };
  }
}

export default defineStrategy<Board, State, string>({
  game: "chess",
  options,
  start(_board, context) {
    const weights = context.options as Options;
    return ({ fen, seen }, turn) => {
      const search = new Search(weights, seen);
      const { move } = search.best(fen, weights.depth);
      turn.record({ nodes: search.nodes });
      return move;
    };
  },
});
