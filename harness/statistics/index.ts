export type { PairCounts } from "./pairs.ts";
export { pairElo, pairLlr } from "./pairs.ts";
