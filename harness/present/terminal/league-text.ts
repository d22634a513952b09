import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { shellWord } from "../../base/shell.ts";
import type { Added } from "../../commands/league/add.ts";
import type { LeagueResult } from "../../commands/league/show.ts";
import type { League } from "../../store/read-league.ts";
import { LEAGUE_LEGEND, leagueHeading, leagueTable } from "../league-table.ts";
import { terminalTable, wrapped } from "../table.ts";
import { faultsText } from "./run-summary.ts";

export function leagueText({ game }: League, result: LeagueResult): string {
  const blocks = [
    leagueHeading(result),
    terminalTable(leagueTable(result.leaderboard, game.measure.unit)),
    result.games > 0 && LEAGUE_LEGEND,
    ...[result.headline, ...result.notes].map(wrapped),
    faultsText({ faults: result.faults, out: result.league }),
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
    `The league has ${counted(versions, "version")}. Play with: turneu league play ${shellWord(league)}`,
  ]
    .map(printable)
    .join("\n");
}
