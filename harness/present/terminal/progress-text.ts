// The one line that shows how far a command has come.

import { amount, fixed } from "../../base/figures.ts";
import type { LeagueProgress } from "../../commands/league/league-job.ts";
import type { RunProgress } from "../../commands/run/play-tournament.ts";
import type { TuneProgress } from "../../commands/tune/tune.ts";
import type { TestState } from "../../statistics/sequential.ts";

const BAR_WIDTH = 24;

export function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)}s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${fixed(seconds / 3600, 1)} h`;
}

const barOf = (share: number) => "█".repeat(Math.round(BAR_WIDTH * Math.min(share, 1))).padEnd(BAR_WIDTH, "░");

/** Shows where the test's ratio lies between its two bounds. */
function scaleOf({ llr, lower, upper }: TestState): string {
  const share = Math.min(Math.max((llr - lower) / (upper - lower), 0), 1);
  const at = Math.round(share * (BAR_WIDTH - 1));
  return `${fixed(lower, 2)} ${"─".repeat(at)}●${"─".repeat(BAR_WIDTH - 1 - at)} ${fixed(upper, 2)}`;
}

/** Gives the function that describes a run's progress. The speed is measured from its first call. */
export function runProgressText(): (progress: RunProgress) => string {
  let first: { games: number; at: number } | undefined;
  return ({ games, plannedGames, test }) => {
    first ??= { games, at: performance.now() };
    const rate = (1000 * (games - first.games)) / (performance.now() - first.at);
    const speed = rate > 0 ? `, ${amount(rate)} games/s` : "";
    if (test) return `${scaleOf(test)}  ratio ${fixed(test.llr, 2)}, ${fixed(games)} games${speed}`;
    const left = rate > 0 ? `, ${timeLeft((plannedGames - games) / rate)} left` : "";
    return `${barOf(games / plannedGames)}  ${fixed(games)} / ${fixed(plannedGames)}${speed}${left}`;
  };
}

export function tuneProgressText({ games, share, best }: TuneProgress): string {
  const options = Object.entries(best).map(([name, value]) => `${name}=${value}`);
  return `${barOf(share)} ${fixed(games)} games, best ${options.join(" ")}`;
}

export function leagueProgressText({ games, leader }: LeagueProgress): string {
  return `${fixed(games)} games${leader ? `, ${leader} leads` : ""}`;
}
