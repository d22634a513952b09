import type { RankBy } from "../../../games/game.ts";
import { hasLuck } from "../../core/luck.ts";
import type { Estimate } from "../../statistics/interval.ts";
import type { Run } from "../../store/progress.ts";
import type { LeaderboardRow } from "./rows.ts";

/** The mean that decides the rank, if it is not wins. A lone player's margin over others is just its score, unless luck is removed. */
export function rankedMean({ manifest, game }: Run): Exclude<RankBy, "wins"> | undefined {
  const { rankBy = "wins" } = manifest.schedule;
  if (rankBy === "wins") return undefined;
  return rankBy === "margin" && game.players === 1 && !(hasLuck(game) && manifest.plan.entrants.length > 1)
    ? "score"
    : rankBy;
}

/** One of a row's figures with its interval, signed so that more is better. */
export function meritOf(row: LeaderboardRow, by: RankBy, { game }: Run): Estimate | undefined {
  const [value, low, high] = {
    wins: [row.elo, row.elo_low, row.elo_high],
    margin: hasLuck(game)
      ? [row.adjusted_margin, row.adjusted_low, row.adjusted_high]
      : [row.mean_margin, row.margin_low, row.margin_high],
    score: [row.mean_score, row.mean_score_low, row.mean_score_high],
    regret: [row.mean_regret, row.regret_low, row.regret_high],
  }[by];
  if (typeof value !== "number") return undefined;
  const isLowBetter = by === "regret" || (by === "score" && game.measure.best === "lowest");
  const ends =
    typeof low === "number" && typeof high === "number" && (isLowBetter ? { low: -high, high: -low } : { low, high });
  return { value: isLowBetter ? -value : value, ...ends };
}

export const forfeitShare = ({ forfeits, games }: LeaderboardRow) => forfeits / Math.max(games, 1);

/** A mean leaves forfeited games out, so a bot that crashes in its bad games has the best. Forfeits therefore come first. */
export function byRank(run: Run): (a: LeaderboardRow, b: LeaderboardRow) => number {
  const merit = (by: RankBy) => (row: LeaderboardRow) => meritOf(row, by, run)?.value ?? -Number.MAX_VALUE;
  const reliability = (row: LeaderboardRow) => -forfeitShare(row);
  const mean = rankedMean(run);
  const keys = [
    (row: LeaderboardRow) => row.round_reached ?? 0,
    ...(mean ? [reliability, merit(mean), merit("wins")] : [merit("wins"), reliability, merit("margin")]),
  ];
  return (a, b) => keys.map((key) => key(b) - key(a)).find((difference) => difference !== 0) ?? 0;
}
