import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { turneuCommand } from "../../base/shell.ts";
import type { Added } from "../../commands/league/add.ts";
import type { LeagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { terminalGrid, wrapped } from "../grid.ts";
import { leagueGrid, leagueHeading, leagueLegend } from "../league-grid.ts";
import { faultsText } from "./run-summary.ts";

export function leagueText({ game }: League, result: LeagueResult): string {
  const blocks = [
    leagueHeading(result),
    terminalGrid(leagueGrid(result.leaderboard, game.measure.unit)),
    result.games > 0 && wrapped(leagueLegend(result)),
    ...[result.headline, ...result.notes].map(wrapped),
    faultsText(result.faults, result.league),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function addedText({ league, added, versions }: Added): string {
  const lines = added.map(
    ({ label, spec, commit }) =>
      `Added ${label}${label === spec ? "" : ` (${spec})`}${commit ? `, at commit ${commit}` : ""}.`,
  );
  return [
    ...lines,
    `The league has ${counted(versions, "version")}. Play with: ${turneuCommand("league", "play", league)}`,
  ]
    .map(printable)
    .join("\n");
}
