import { markdownText } from "../../base/markdown.ts";
import { printable } from "../../base/printable.ts";
import { leagueResult } from "../../results/league/league-result.ts";
import { textsOf } from "../../results/notes.ts";
import { resultsOf } from "../../results/tournament-results.ts";
import type { League } from "../../store/read-league.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import { type Grid, markdownGrid } from "../grid.ts";
import { leaderboardGrid } from "../leaderboard-grid.ts";
import { leagueGrid, leagueHeading } from "../league-grid.ts";
import { runHeading } from "../terminal/run-summary.ts";

function markdownPage(grid: Grid, paragraphs: string[]): string {
  return `${[markdownGrid(grid), ...paragraphs.map((text) => markdownText(printable(text)))].join("\n\n")}\n`;
}

export function markdownLeaderboard(stored: StoredRun | League): string {
  const { measure } = stored.game;
  if (stored.kind === "league") {
    const result = leagueResult(stored);
    return markdownPage(leagueGrid(result.leaderboard, measure), [leagueHeading(result), ...result.notes]);
  }
  const isOver = stored.info.status === "finished";
  const results = resultsOf(stored, isOver);
  const heading = runHeading(stored, results) + (isOver ? "" : " (unfinished)");
  return markdownPage(leaderboardGrid(results, "brief"), [heading, ...textsOf(results.notes)]);
}

export const markdownHeading = (text: string) => `## ${markdownText(printable(text))}\n\n`;
