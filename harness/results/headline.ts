// The result of a tournament that is no comparison, in one sentence.

import { amount, counted, fixed, listed, percent, plusMinus, signed } from "../base/figures.ts";
import type { Estimate } from "../statistics/interval.ts";
import { NEGLIGIBLE_ELO } from "../statistics/lead.ts";
import type { Field } from "./field.ts";
import { rankedFigure } from "./merit.ts";
import type { LeaderboardRow } from "./rows.ts";
import type { ResultTables } from "./tables.ts";

/** What the headline needs to know beside the tables. */
export interface Leads {
  hasFinishedGames: boolean;
  /** Whether some met other opponents than the rest, or met them more often. Shares of the points then rank nobody. */
  hasUnevenOpponents: boolean;
  /** The paired estimate of how far one entrant is ahead of another, in Elo or in the mean that counts. */
  of(label: string, rival: string): Estimate;
  /** Whether an entrant has played every possible board, and was not seen to use chance. */
  isExact(label: string): boolean;
  /** Whether it could have a source of randomness that turneu does not see. */
  mayHideRandomness(label: string): boolean;
}

/** A mean leaves out forfeited games, so it is never given without their number. */
function forfeitsClause({ forfeits, games }: LeaderboardRow): string {
  return forfeits > 0 ? ` where it finished (it forfeited ${fixed(forfeits)} of ${counted(games, "game")})` : "";
}

const averageOf = ({ game }: Field, row: LeaderboardRow) =>
  `${amount(row.mean_score)} ${game.measure.unit} a game${forfeitsClause(row)}`;

function knockoutHeadline({ leaderboard: [best, next], bracket = [] }: ResultTables): string {
  const final = bracket.at(-1);
  const isLevel = final?.first_points === final?.second_points;
  const how = {
    points: `beating ${next.strategy} in the final`,
    margin: `beating ${next.strategy} on margin in ${isLevel ? "a final that was level on points" : "the final"}`,
    forfeits: `with fewer forfeits than ${next.strategy} in the final`,
    seeding: `but only on seeding: its final against ${next.strategy} was level`,
  }[final?.decided_by ?? "points"];
  return `${best.strategy} wins the knockout, ${how}.`;
}

function leaderFigure(field: Field, best: LeaderboardRow): string {
  const { game } = field;
  const by = rankedFigure(field);
  if (by === "wins")
    return game.seating.kind === "solo" ? averageOf(field, best) : `${percent(best.score)} of the points`;
  const figure = {
    margin: `a mean margin of ${signed(best.ranked_mean)}`,
    score: `${amount(best.ranked_mean)} ${game.measure.unit} a game`,
    relative: `a relative score of ${amount(best.ranked_mean)}`,
    regret: `a mean regret of ${amount(best.ranked_mean)}`,
  }[by];
  const luck = game.hasLuck && (by === "margin" || by === "score") ? " with luck removed" : "";
  const isCharged = best.forfeits > 0 && !game.isOrderGiven;
  return `${figure}${luck}${isCharged ? ` after being charged for ${counted(best.forfeits, "forfeit")}` : ""}`;
}

/** How sure a lead is, as the end of a sentence, and whether it makes a winner. */
function certaintyOf({ ranking }: Field, { low, high }: Estimate): { clause: string; isWin: boolean } {
  if (low === undefined || high === undefined)
    return { clause: ", but there are too few boards to tell.", isWin: false };
  if (low <= 0) return { clause: ", but that may be chance.", isWin: false };
  if (!ranking.isMean && high < NEGLIGIBLE_ELO)
    return { clause: ", which is real but too little to matter.", isWin: false };
  return { clause: ": a clear lead.", isWin: true };
}

function exactCertainty(labels: string[], leads: Leads): ReturnType<typeof certaintyOf> {
  const unknown = labels.filter(leads.mayHideRandomness);
  const proviso = unknown.length > 0 ? `, unless ${unknown.join(" or ")} has randomness of its own` : "";
  return { clause: `. Every possible board was played, so that is exact${proviso}.`, isWin: true };
}

function leaderHeadline(field: Field, { leaderboard }: ResultTables, leads: Leads, isOver: boolean): string {
  const [best, next] = leaderboard;
  const { isMean } = field.ranking;
  const isLevel = ({ strategy, elo }: LeaderboardRow) =>
    isMean ? leads.of(best.strategy, strategy).value < 1e-9 : (best.elo ?? 0) - (elo ?? 0) < 0.5;
  if (isLevel(next))
    return `${listed(leaderboard.filter(isLevel).map(({ strategy }) => strategy))} are level at the top.`;

  // With opponents, or by Elo, every entrant's games bear on the lead.
  const bearing = isMean && field.game.seating.kind === "solo" ? [best, next] : leaderboard;
  const labels = bearing.map(({ strategy }) => strategy);
  const estimate = leads.of(best.strategy, next.strategy);
  const isExact = labels.every(leads.isExact);
  const { clause, isWin } = isExact ? exactCertainty(labels, leads) : certaintyOf(field, estimate);
  const format = isMean ? amount : fixed;
  const doubt = isExact ? "" : plusMinus(estimate.low, estimate.high, format);
  const unit = isMean ? "" : "Elo";
  const lead = [format(estimate.value), doubt, unit].filter((part) => part !== "").join(" ");
  const figure = !isMean && leads.hasUnevenOpponents ? "" : ` with ${leaderFigure(field, best)}`;
  return `${best.strategy} ${isOver && isWin ? "wins" : "leads"}${figure}, ${lead} ahead of ${next.strategy}${clause}`;
}

export function headlineOf(field: Field, tables: ResultTables, leads: Leads, isOver: boolean): string {
  const { leaderboard } = tables;
  const [best, next] = leaderboard;
  if (leaderboard.every(({ games }) => games === 0)) return "No game has been played yet.";
  if (!next) {
    if (best.mean_score === null) return `${best.strategy} finished no game.`;
    return `${best.strategy} averages ${averageOf(field, best)}.`;
  }
  if (!leads.hasFinishedGames) return "No game was finished: every one was forfeited.";
  if (tables.bracket) return isOver ? knockoutHeadline(tables) : "The knockout is not decided yet.";
  return leaderHeadline(field, tables, leads, isOver);
}
