import type { Board, Position } from "../../games/tickets/board.ts";
import { nthTake, sharedMove } from "../../games/tickets/move.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "tickets",
  name: "greedy",
  describe: "The largest sum that one move can take",
  revision: 1,
  start({ tickets, k }) {
    return ({ from, to }) => {
      const most = Math.min(k, to - from);
      // A move's rank is 256 times its sum, minus its index in the tie-break order. So one maximum finds the best move
      // without a branch, and the low byte of its negative gives the index back.
      let best = 256 * tickets[from];
      for (let i = 0, left = 0, right = 0; i < most; i++) {
        left += tickets[from + i];
        right += tickets[to - 1 - i];
        best = Math.max(best, 256 * left - i, 256 * right - most - i);
      }
      return sharedMove(nthTake((0 - best) & 255, most));
    };
  },
} satisfies BuiltIn<Board, Position>;
