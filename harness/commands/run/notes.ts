import { counted, fixed } from "../../base/figures.ts";
import { flagOf } from "../../base/settings.ts";
import type { Estimate } from "../../statistics/interval.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import type { Run } from "../../store/progress.ts";
import { meritOf, rankedMean } from "./ranking.ts";
import type { LeaderboardRow } from "./rows.ts";
import type { Standings } from "./standings.ts";
import { totalOf } from "./standings.ts";

const REPEATS = "Most games are repeats";

export const isRepeatsNote = (note: string) => note.startsWith(REPEATS);

export function repeatsNote({ progress, game }: Run, distinctBoards: number): string | undefined {
  const boards = progress.stages[0]?.boards ?? 0;
  const distinctGames = progress.distinct.games.count(progress.games);
  if (boards < FEWEST_BOARDS || distinctGames > progress.games / 2) return undefined;
  const flags = Object.keys(game.options).map(flagOf);
  return (
    `${REPEATS}: there ${distinctBoards === 1 ? "is one distinct board" : `are ${fixed(distinctBoards)} distinct boards`}, ` +
    `and ${distinctGames < 1024 ? "" : "about "}${counted(distinctGames, "distinct game")}. Intervals and verdicts hold for ` +
    `${distinctBoards === 1 ? "that board" : "those boards"} only. For variety, ${flags.length > 0 ? `choose other boards with ${flags.join(", ")}, or ` : ""}` +
    "give more with --boards-file."
  );
}

/** The best-placed two of whom one clearly wins more games, and the other clearly has the better mean. */
function disagreementNote(run: Run, { leaderboard, pairings }: Standings): string | undefined {
  const total = totalOf(run);
  const labels = run.manifest.plan.entrants.map(({ label }) => label);
  const isAbove = (one: Estimate | undefined, other: Estimate | undefined) =>
    (one?.low ?? -Infinity) > (other?.high ?? Infinity);
  const ownTotal = ({ strategy }: LeaderboardRow) => total.mean("score", labels.indexOf(strategy));
  for (const a of leaderboard.filter(({ forfeits }) => forfeits === 0)) {
    for (const b of leaderboard.filter(({ forfeits }) => forfeits === 0)) {
      if (!isAbove(meritOf(a, "wins", run), meritOf(b, "wins", run))) continue;
      const hasMargin =
        run.game.players === 1
          ? pairings.some(
              (row) => row.strategy === b.strategy && row.opponent === a.strategy && (row.margin_low ?? 0) > 0,
            )
          : isAbove(meritOf(b, "margin", run), meritOf(a, "margin", run));
      const better = hasMargin
        ? "margin"
        : run.game.players > 1 && isAbove(ownTotal(b), ownTotal(a))
          ? "score"
          : undefined;
      if (!better) continue;
      const hint = rankedMean(run) ? "" : ` If that is what counts, use --rank-by ${better}.`;
      return `Wins and ${better} disagree: ${a.strategy} wins more games, but ${b.strategy} has the better ${better}.${hint}`;
    }
  }
  return undefined;
}

function forfeitsNote(run: Run, { leaderboard, bracket }: Standings): string | undefined {
  const by = rankedMean(run);
  const merit = (row: LeaderboardRow) => (by && meritOf(row, by, run)?.value) ?? -Infinity;
  const demoted = leaderboard.find((row, place) =>
    leaderboard.slice(0, place).some((above) => merit(above) < merit(row)),
  );
  if (!demoted || bracket) return undefined;
  return `${demoted.strategy} ranks below a worse ${by} because it forfeited more, and its mean leaves those games out.`;
}

export function replayedGames({ progress }: Run): number {
  return progress.stages.reduce((sum, { sections }) => sections.replays.reduce((all, count) => all + count, sum), 0);
}

function busyNote(run: Run): string | undefined {
  const count = replayedGames(run);
  if (count === 0) return undefined;
  return (
    `The machine was busy: a game was played again ${counted(count, "time")} because a bot ran out of time while waiting for ` +
    `a core. Times are too long; use fewer --workers or a longer ${run.manifest.plan.limits.bank ? "--time" : "--move-time"}.`
  );
}

/** What a reader of the tables must know to draw the right conclusion. */
export function notesOf(run: Run, standings: Standings, distinctBoards: number): string[] {
  const notes = [
    repeatsNote(run, distinctBoards),
    disagreementNote(run, standings),
    forfeitsNote(run, standings),
    busyNote(run),
  ];
  return notes.filter((note) => note !== undefined);
}
