import { seededRandom } from "../random.ts";
import type { Board } from "./board.ts";
import { parseFamily } from "./families.ts";

export interface Test {
  about: string;
  board: Board;
}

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

export function suite(seed: number): Test[] {
  return TESTS.map(([about, n, k, values], index) => ({
    about,
    board: { k, tickets: parseFamily(values)(seededRandom(seed, index + 1), n, k) },
  }));
}
