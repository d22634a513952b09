import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { turneuCommand } from "../../base/shell.ts";
import type { Added } from "../../commands/league/add.ts";
import type { LeagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { terminalGrid } from "../grid.ts";
import { leagueGrid, leagueHeading, leagueLegend } from "../league-grid.ts";
import { wrapped } from "../text-layout.ts";
import { faultsText, notStartedText } from "./result-lines.ts";

export function leagueText({ game }: League, result: LeagueResult): string {
  const blocks = [
    leagueHeading(result),
    terminalGrid(leagueGrid(result.leaderboard, game.measure)),
    result.games > 0 && wrapped(leagueLegend(result)),
    ...[result.headline, ...result.notes].map(wrapped),
    faultsText(result.faults, result.league),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function addedLine({ label, spec, commit }: Added["added"][number]): string {
  const source = label === spec ? "" : ` (${spec})`;
  return `Added ${label}${source}${commit ? `, at commit ${commit}` : ""}.`;
}

export function addedText({ league, added, versions, not_started }: Added): string {
  const advice = `The league has ${counted(versions, "version")}. Play with: ${turneuCommand("league", "play", league)}`;
  const lines = [...added.map(addedLine), advice].map(printable);
  return [notStartedText(not_started), lines.join("\n")].filter(Boolean).join("\n\n");
}
