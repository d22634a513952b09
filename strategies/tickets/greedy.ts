import type { Board, Position } from "../../games/tickets/board.ts";
import { toMove } from "../../games/tickets/move.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "tickets",
  name: "greedy",
  describe: "The largest sum that one move can take",
  revision: 1,
  start({ tickets, k }) {
    return ({ from, to }) => {
      const most = Math.min(k, to - from);
      let best = 1;
      let largest = tickets[from];
      for (let count = 1, sum = 0; count <= most; count++) {
        sum += tickets[from + count - 1];
        if (sum > largest) {
          largest = sum;
          best = count;
        }
      }
      for (let count = 1, sum = 0; count <= most; count++) {
        sum += tickets[to - count];
        if (sum > largest) {
          largest = sum;
          best = -count;
        }
      }
      return toMove(best);
    };
  },
} satisfies BuiltIn<Board, Position>;
