import type { BenchRow } from "../store/bench-file.ts";

/** A first pass is gated as well where it takes this many times a warm one, and more than compiling alone would. */
const CACHING = 3;
export const NOTABLE_MS = 100;

/** Whether warm games hide most of a subject's thinking. */
export function isCaching({
  first_pass_us: first,
  mean_us: warm,
  games,
}: Pick<BenchRow, "first_pass_us" | "mean_us" | "games">): boolean {
  return first !== null && warm !== null && first > CACHING * warm && (first - warm) * games > 1000 * NOTABLE_MS;
}
