import type { Olympiad } from "../game.ts";
import { seededRandom } from "../random.ts";
import type { Board, Position } from "./board.ts";
import { parseFamily } from "./families.ts";

/** The olympiad's own tests are lost; these are ours. The first seven need no sum beyond 16 bits. */
const TESTS: [about: string, n: number, k: number, values: string][] = [
  ["a single ticket", 1, 1, "-99..99"],
  ["K = 1", 10, 1, "1..99"],
  ["K = N", 12, 12, "-99..99"],
  ["small, mixed signs", 15, 3, "-99..99"],
  ["all negative", 30, 4, "-99..-1"],
  ["many ties", 60, 5, "ties"],
  ["N = 100, small values", 100, 7, "-300..300"],
  ["a trap for greedy play", 9, 2, "traps"],
  ["long traps", 100, 4, "traps"],
  ["sums beyond 16 bits", 50, 6, "positive"],
  ["all negative, large", 100, 10, "negative"],
  ["extreme values", 99, 8, "extremes"],
  ["N = 100, K = 1", 100, 1, "full"],
  ["N = 100, K = 30", 100, 30, "full"],
  ["N = 100, K = N", 100, 100, "full"],
];

export const olympiad: Olympiad<Board, Board, Position> = {
  tests: (seed) =>
    TESTS.map(([about, n, k, values], index) => ({
      about,
      board: { k, tickets: parseFamily(values)(seededRandom(seed, index + 1), n, k) },
    })),

  translator({ tickets, k }) {
    /** The position after the solution's own last move. */
    let left: Position | undefined;
    return {
      line({ from, to }) {
        // Alin always moves first, so in the second seat he starts from what the opponent has left.
        if (!left) return `${to - from} ${Math.min(k, to - from)} ${tickets.slice(from, to).join(" ")}`;
        return from > left.from ? `0 ${from - left.from}` : `1 ${left.to - to}`;
      },
      move({ from, to }, side, count) {
        left = side === 0 ? { from: from + count, to } : { from, to: to - count };
        return `${side === 0 ? "L" : "R"}${count}`;
      },
    };
  },
};
