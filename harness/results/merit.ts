// The order of a leaderboard.

import type { RankBy } from "../../games/game.ts";
import type { GameFacts } from "../core/open-game.ts";
import type { Estimate } from "../statistics/interval.ts";
import type { Field } from "./field.ts";
import type { LeaderboardRow } from "./rows.ts";

/** The figure that decides the rank. For someone who plays alone, the margin over the others is just the score. */
export function rankedFigure({ game, ranking }: Field): RankBy {
  return ranking.by === "margin" && game.seating.kind === "solo" ? "score" : ranking.by;
}

const isLowBetter = (by: RankBy, game: GameFacts) =>
  by === "regret" || (by === "score" && game.measure.best === "lowest");

/** Multiplying a worth by this gives the figure as people know it, where less may be better. */
export const rankedSign = (field: Field) => (isLowBetter(rankedFigure(field), field.game) ? -1 : 1);

export function scaled({ value, low, high }: Estimate, factor: number): Estimate {
  if (low === undefined || high === undefined) return { value: factor * value };
  return { value: factor * value, low: factor * (factor > 0 ? low : high), high: factor * (factor > 0 ? high : low) };
}

/** One of a row's figures with its interval, signed so that more is better. */
export function meritOf(row: LeaderboardRow, by: RankBy, game: GameFacts): Estimate | undefined {
  const [value, low, high] = {
    wins: [row.elo, row.elo_low, row.elo_high],
    margin: game.hasLuck
      ? [row.adjusted_margin, row.adjusted_low, row.adjusted_high]
      : [row.mean_margin, row.margin_low, row.margin_high],
    score: [row.mean_score, row.mean_score_low, row.mean_score_high],
    relative: [row.ranked_mean, row.ranked_low, row.ranked_high],
    regret: [row.mean_regret, row.regret_low, row.regret_high],
  }[by];
  if (typeof value !== "number") return undefined;
  return scaled({ value, low: low ?? undefined, high: high ?? undefined }, isLowBetter(by, game) ? -1 : 1);
}

const forfeitShare = ({ forfeits, games }: LeaderboardRow) => forfeits / Math.max(games, 1);

/** Sorts rows by these keys, of which more is better, and numbers them. Rows that are equal in all share a rank. */
export function ranked<Row extends LeaderboardRow>(
  rows: Row[],
  keys: ((row: Row) => number | null | undefined)[],
): Row[] {
  const order = (a: Row, b: Row) => {
    const differences = keys.map((key) => (key(b) ?? -Number.MAX_VALUE) - (key(a) ?? -Number.MAX_VALUE));
    return differences.find((difference) => difference !== 0) ?? 0;
  };
  const sorted = rows.toSorted(order);
  return sorted.map((row) => ({ ...row, rank: 1 + sorted.findIndex((above) => order(above, row) === 0) }));
}

/** Returns the keys that decide a leaderboard's order. Each later key breaks the ties of those before it. */
export function rankKeys(field: Field): ((row: LeaderboardRow) => number | null | undefined)[] {
  const roundReached = (row: LeaderboardRow) => row.round_reached;
  const reliability = (row: LeaderboardRow) => -forfeitShare(row);
  const elo = (row: LeaderboardRow) => row.elo;
  if (!field.ranking.isMean)
    return [roundReached, elo, reliability, (row) => meritOf(row, "margin", field.game)?.value];
  const mean = ({ ranked_mean }: LeaderboardRow) => ranked_mean && ranked_mean * rankedSign(field);
  return [roundReached, mean, reliability, elo];
}
