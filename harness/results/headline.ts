// The result of a tournament that is no comparison, in one sentence.

import { amount, counted, fixed, listed, percent, signed } from "../base/figures.ts";
import type { Field } from "./field.ts";
import { forfeitShare, meritOf, rankedFigure } from "./merit.ts";
import type { LeaderboardRow } from "./rows.ts";
import type { ResultTables } from "./tables.ts";

/** A mean never stands without the games that it leaves out. */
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

/** Whether the leader is surely ahead of the next, or undefined without intervals. Lone players are compared board by board. */
function isClearLead(field: Field, { pairings, leaderboard: [best, next] }: ResultTables): boolean | undefined {
  const paired = pairings.find(({ strategy, opponent }) => strategy === best.strategy && opponent === next.strategy);
  if (field.ranking.isMean && field.game.seating.kind === "solo" && typeof paired?.margin_low === "number") {
    return (paired.adjusted_low ?? paired.margin_low) > 0;
  }
  const low = meritOf(best, rankedFigure(field), field.game)?.low;
  const high = meritOf(next, rankedFigure(field), field.game)?.high;
  return low === undefined || high === undefined ? undefined : low > high;
}

function leaderFigure(field: Field, best: LeaderboardRow): string {
  const { game } = field;
  const margin = `${signed(best.adjusted_margin ?? best.mean_margin)}${game.hasLuck ? " with luck removed" : ""}`;
  return {
    wins: game.seating.kind === "solo" ? averageOf(field, best) : `${percent(best.score)} of the points`,
    margin: `a mean margin of ${margin}${forfeitsClause(best)}`,
    score: averageOf(field, best),
    regret: `a mean regret of ${amount(best.mean_regret)}${forfeitsClause(best)}`,
  }[rankedFigure(field)];
}

function leaderHeadline(field: Field, tables: ResultTables, isOver: boolean): string {
  const { game, ranking } = field;
  const { leaderboard } = tables;
  const [best, next] = leaderboard;
  const by = rankedFigure(field);
  const leadOver = (row: LeaderboardRow) =>
    (meritOf(best, by, game)?.value ?? 0) - (meritOf(row, by, game)?.value ?? 0);
  const isLevel = (row: LeaderboardRow) =>
    ranking.isMean ? leadOver(row) === 0 && forfeitShare(row) === forfeitShare(best) : leadOver(row) < 0.5;
  if (isLevel(next))
    return `${listed(leaderboard.filter(isLevel).map(({ strategy }) => strategy))} are level at the top.`;
  if (ranking.isMean) {
    if (forfeitShare(next) > forfeitShare(best)) {
      return `${best.strategy} comes first, since every other entrant forfeited more, and that counts before ${by}.`;
    }
    const better = leaderboard.find((row) => meritOf(row, by, game) && leadOver(row) < 0);
    if (better)
      return `${best.strategy} comes first, though ${better.strategy} has the better ${by}${forfeitsClause(better)}.`;
  }

  const lead = ranking.isMean ? amount(leadOver(next)) : `${fixed(leadOver(next))} Elo`;
  const isClear = isClearLead(field, tables);
  let doubt = isClear ? ": a clear lead" : ", but that may be chance";
  if (isClear === undefined) doubt = ", but there are too few boards to tell";
  return `${best.strategy} ${isOver && isClear ? "wins" : "leads"} with ${leaderFigure(field, best)}, ${lead} ahead of ${next.strategy}${doubt}.`;
}

export function headlineOf(field: Field, tables: ResultTables, games: number, isOver: boolean): string {
  const { game } = field;
  const { leaderboard } = tables;
  const [best, next] = leaderboard;
  if (games === 0) return "No game has been played yet.";
  if (!next)
    return best.mean_score === null
      ? `${best.strategy} finished no game.`
      : `${best.strategy} averages ${averageOf(field, best)}.`;
  const othersPlayOn = game.playsOnAfterFault && game.seating.kind === "table";
  if (!othersPlayOn && leaderboard.reduce((sum, row) => sum + row.forfeits, 0) === games) {
    return "No game was finished: every one was forfeited.";
  }
  if (tables.bracket) return isOver ? knockoutHeadline(tables) : "The knockout is not decided yet.";
  return leaderHeadline(field, tables, isOver);
}
