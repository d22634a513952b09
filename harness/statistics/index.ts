export type { PairCounts } from "./pairs.ts";
export { pairElo, pairLlr } from "./pairs.ts";
export type { EloEstimate, FitOptions, FittedRatings, RatedGame } from "./pooled/fit-ratings.ts";
export { fitRatings } from "./pooled/fit-ratings.ts";
