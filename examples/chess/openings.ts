import { Chess, validateFen } from "chess.js";
import { InputError, type Random } from "turneu";

/** The FEN after so many random half-moves, in a game that is not yet over. */
export function randomOpening(random: Random, plies: number): string {
  const chess = new Chess();
  for (let ply = 0; ply < plies; ply++) {
    const moves = chess.moves();
    chess.move(moves[Math.floor(random() * moves.length)]);
    if (chess.isGameOver()) return randomOpening(random, plies);
  }
  return chess.fen();
}

/** Reads a FEN or a line of EPD. EPD has a FEN's first four fields, and then operations such as `hmvc 3; id "x";`. */
export function readOpening(text: string): string {
  const fields = text.trim().split(/[\s;]+/);
  const hasCounts = /^\d+ \d+$/.test(fields.slice(4, 6).join(" "));
  const operand = (name: string) => new RegExp(`\\b${name} (\\d+)`).exec(text)?.[1];
  const counts = hasCounts ? fields.slice(4, 6) : [operand("hmvc") ?? "0", operand("fmvn") ?? "1"];
  const fen = [...fields.slice(0, 4), ...counts].join(" ");
  const { error } = validateFen(fen);
  if (error) throw new InputError(`"${text.slice(0, 80)}" is not a position. ${error}`);
  const chess = new Chess(fen);
  const [waitingKing] = chess.findPiece({ type: "k", color: chess.turn() === "w" ? "b" : "w" });
  if (chess.isAttacked(waitingKing, chess.turn())) throw new InputError(`in ${fen}, a king could be taken`);
  return chess.fen();
}
