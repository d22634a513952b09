import { type Board, type Position, prefixSums } from "../../games/tickets/board.ts";
import { nthTake, sharedMove } from "../../games/tickets/move.ts";
import { DEPTH } from "../any/lookahead.ts";
import type { BuiltIn } from "../strategy.ts";

/** This is beyond any margin, and V8 still keeps it as a small integer, which Infinity is not. */
const UNBOUNDED = 1 << 28;
/** Shallower positions are cheaper to search again than to remember. */
const REMEMBER_FROM_DEPTH = 2;

export default {
  game: "tickets",
  name: "lookahead",
  describe: "The best margin over the next few moves, by alpha-beta search",
  revision: 1,
  options: DEPTH,
  start({ tickets, k }, { options }) {
    const sums = prefixSums(tickets);
    // Many orders of moves meet in one position, so what a search has proved about it is kept.
    const proved = new Map<number, { low: number; high: number }>();

    function after(from: number, to: number, take: number, depth: number, alpha: number, beta: number): number {
      const gain = take > 0 ? sums[from + take] - sums[from] : sums[to] - sums[to + take];
      return gain - search(from + Math.max(take, 0), to + Math.min(take, 0), depth - 1, gain - beta, gain - alpha);
    }

    function search(from: number, to: number, plies: number, alpha: number, beta: number): number {
      const depth = Math.min(plies, to - from);
      if (depth === 0) return 0;
      const key = (depth << 14) | (from << 7) | to;
      const known = depth >= REMEMBER_FROM_DEPTH ? proved.get(key) : undefined;
      if (known && (known.low >= beta || known.low === known.high)) return known.low;
      if (known && known.high <= alpha) return known.high;
      // A second visit settles the position for good; narrow windows could come back to it without end.
      const low = known ? -UNBOUNDED : alpha;
      const high = known ? UNBOUNDED : beta;
      const most = Math.min(k, to - from);
      let best = -UNBOUNDED;
      for (let index = 0; index < 2 * most && best < high; index++) {
        best = Math.max(best, after(from, to, nthTake(index, most), depth, Math.max(low, best), high));
      }
      if (depth >= REMEMBER_FROM_DEPTH) {
        proved.set(key, { low: best > low ? best : -UNBOUNDED, high: best < high ? best : UNBOUNDED });
      }
      return best;
    }

    return ({ from, to }) => {
      const most = Math.min(k, to - from);
      let best = 1;
      let margin = -UNBOUNDED;
      for (let index = 0; index < 2 * most; index++) {
        const take = nthTake(index, most);
        const reached = after(from, to, take, options.depth, margin, UNBOUNDED);
        if (reached > margin) {
          margin = reached;
          best = take;
        }
      }
      return sharedMove(best);
    };
  },
} satisfies BuiltIn<Board, Position, { depth: number }>;
