import { amount, counted, fixed, percent, signed } from "../../base/figures.ts";
import { hasLuck } from "../../core/luck.ts";
import type { Run } from "../../store/progress.ts";
import { forfeitShare, meritOf, rankedMean } from "./ranking.ts";
import type { LeaderboardRow } from "./rows.ts";
import type { Standings } from "./standings.ts";

export function listed(names: string[]): string {
  if (names.length > 5) return `${names.slice(0, 3).join(", ")} and ${names.length - 3} others`;
  return `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

/** A mean never stands without the games that it leaves out. */
function forfeitsClause({ forfeits, games }: LeaderboardRow): string {
  return forfeits > 0 ? ` where it finished (it forfeited ${fixed(forfeits)} of ${counted(games, "game")})` : "";
}

function knockoutHeadline({ leaderboard: [best, next], bracket = [] }: Standings): string {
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

/** Whether `best` is surely ahead of `next`; undefined without intervals. Lone players are compared board by board. */
function isClearLead(
  run: Run,
  { pairings }: Standings,
  best: LeaderboardRow,
  next: LeaderboardRow,
): boolean | undefined {
  const by = rankedMean(run) ?? "wins";
  const paired = pairings.find(({ strategy, opponent }) => strategy === best.strategy && opponent === next.strategy);
  if (by !== "wins" && run.game.players === 1 && typeof paired?.margin_low === "number")
    return (paired.adjusted_low ?? paired.margin_low) > 0;
  const [low, high] = [meritOf(best, by, run)?.low, meritOf(next, by, run)?.high];
  return low === undefined || high === undefined ? undefined : low > high;
}

/** The result of a run that is no comparison, in a sentence. */
export function headlineOf(run: Run, standings: Standings): string {
  const { game, manifest, progress } = run;
  const { leaderboard } = standings;
  const [best, next] = leaderboard;
  const isOver = manifest.status === "finished";
  const average = `${amount(best.mean_score)} ${game.measure.unit} a game${forfeitsClause(best)}`;
  if (progress.games === 0) return "No game has been played yet.";
  if (!next)
    return best.mean_score === null ? `${best.strategy} finished no game.` : `${best.strategy} averages ${average}.`;
  if (
    !(game.reported && game.players > 2) &&
    leaderboard.reduce((sum, row) => sum + row.forfeits, 0) === progress.games
  )
    return "No game was finished: every one was forfeited.";
  if (standings.bracket) return isOver ? knockoutHeadline(standings) : "The knockout is not decided yet.";

  const by = rankedMean(run) ?? "wins";
  const leadOver = (row: LeaderboardRow) => (meritOf(best, by, run)?.value ?? 0) - (meritOf(row, by, run)?.value ?? 0);
  const isLevel = (row: LeaderboardRow) =>
    by === "wins" ? leadOver(row) < 0.5 : leadOver(row) === 0 && forfeitShare(row) === forfeitShare(best);
  if (isLevel(next))
    return `${listed(leaderboard.filter(isLevel).map(({ strategy }) => strategy))} are level at the top.`;
  if (by !== "wins" && forfeitShare(next) > forfeitShare(best)) {
    return `${best.strategy} comes first, since every other entrant forfeited more, and that counts before ${by}.`;
  }
  const better = leaderboard.find((row) => by !== "wins" && meritOf(row, by, run) && leadOver(row) < 0);
  if (better)
    return `${best.strategy} comes first, though ${better.strategy} has the better ${by}${forfeitsClause(better)}.`;

  const figure = {
    wins: game.players > 1 ? `${percent(best.score)} of the points` : average,
    margin: `a mean margin of ${signed(best.adjusted_margin ?? best.mean_margin)}${hasLuck(game) ? " with luck removed" : ""}${forfeitsClause(best)}`,
    score: average,
    regret: `a mean regret of ${amount(best.mean_regret)}${forfeitsClause(best)}`,
  }[by];
  const lead = by === "wins" ? `${fixed(leadOver(next))} Elo` : amount(leadOver(next));
  const isClear = isClearLead(run, standings, best, next);
  const doubt = isClear
    ? ": a clear lead"
    : isClear === false
      ? ", but that may be chance"
      : ", but there are too few boards to tell";
  return `${best.strategy} ${isOver && isClear ? "wins" : "leads"} with ${figure}, ${lead} ahead of ${next.strategy}${doubt}.`;
}
