import type { Board, Position } from "../../../games/tickets/board.ts";

/** Speaks to the BOGDAN library for one game. */
export class Translator {
  private readonly board: Board;
  /** The position after the solution's own last move. */
  private left: Position | undefined;

  constructor(board: Board) {
    this.board = board;
  }

  /** The line that tells the library of a position: at first the board, and later the opponent's side and count. */
  line({ from, to }: Position): string {
    const { left, board } = this;
    // Alin always moves first, so in the second seat he starts from what the opponent has left.
    if (!left) return `${to - from} ${Math.min(board.k, to - from)} ${board.tickets.slice(from, to).join(" ")}`;
    return from > left.from ? `0 ${from - left.from}` : `1 ${left.to - to}`;
  }

  /** The move that the library's side and count stand for. */
  move({ from, to }: Position, side: number, count: number): string {
    this.left = side === 0 ? { from: from + count, to } : { from, to: to - count };
    return `${side === 0 ? "L" : "R"}${count}`;
  }
}
