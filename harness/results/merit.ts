// The order of a leaderboard.

import type { RankBy } from "../../games/game.ts";
import type { GameFacts } from "../core/open-game.ts";
import type { Estimate } from "../statistics/interval.ts";
import type { Field } from "./field.ts";
import type { LeaderboardRow } from "./rows.ts";

/**
 * The leaderboard's figure that decides the rank. For someone who plays alone, the margin over the others is just the
 * score, unless luck is removed from it.
 */
export function rankedFigure({ labels, game, ranking }: Field): RankBy {
  const hasOwnMargin = game.seating.kind !== "solo" || (game.hasLuck && labels.length > 1);
  return ranking.by === "margin" && !hasOwnMargin ? "score" : ranking.by;
}

/** One of a row's figures with its interval, signed so that more is better. */
export function meritOf(row: LeaderboardRow, by: RankBy, game: GameFacts): Estimate | undefined {
  const [value, low, high] = {
    wins: [row.elo, row.elo_low, row.elo_high],
    margin: game.hasLuck
      ? [row.adjusted_margin, row.adjusted_low, row.adjusted_high]
      : [row.mean_margin, row.margin_low, row.margin_high],
    score: [row.mean_score, row.mean_score_low, row.mean_score_high],
    regret: [row.mean_regret, row.regret_low, row.regret_high],
  }[by];
  if (typeof value !== "number") return undefined;
  const isLowBetter = by === "regret" || (by === "score" && game.measure.best === "lowest");
  if (typeof low !== "number" || typeof high !== "number") return { value: isLowBetter ? -value : value };
  return isLowBetter ? { value: -value, low: -high, high: -low } : { value, low, high };
}

export const forfeitShare = ({ forfeits, games }: LeaderboardRow) => forfeits / Math.max(games, 1);

/** A mean leaves forfeited games out, so a bot that crashes in its bad games has the best. Forfeits therefore come first. */
export function byRank(field: Field): (a: LeaderboardRow, b: LeaderboardRow) => number {
  const merit = (by: RankBy) => (row: LeaderboardRow) => meritOf(row, by, field.game)?.value ?? -Number.MAX_VALUE;
  const roundReached = (row: LeaderboardRow) => row.round_reached ?? 0;
  const reliability = (row: LeaderboardRow) => -forfeitShare(row);
  const keys = field.ranking.isMean
    ? [roundReached, reliability, merit(rankedFigure(field)), merit("wins")]
    : [roundReached, merit("wins"), reliability, merit("margin")];
  return (a, b) => keys.map((key) => key(b) - key(a)).find((difference) => difference !== 0) ?? 0;
}
