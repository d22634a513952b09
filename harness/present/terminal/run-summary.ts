import { counted, fixed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { RunOutcome } from "../../commands/run/run-result.ts";
import { figureName } from "../../core/ranking.ts";
import type { Tournament } from "../../core/tournament.ts";
import type { TournamentResults } from "../../results/tournament-results.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import { type Grid, terminalGrid } from "../grid.ts";
import { distributionGrid, leaderboardGrid, RELATIVE_LEGEND } from "../leaderboard-grid.ts";
import { factsText, wrapped } from "../text-layout.ts";
import { drawBracket } from "./bracket-drawing.ts";
import { comparisonFacts } from "./comparison-facts.ts";
import { faultsText, notStartedText, pathsText } from "./result-lines.ts";

export function runHeading(
  { schedule, plan, game }: Tournament,
  { games, boards, distinctBoards }: TournamentResults,
): string {
  const seats = game.seating.kind === "table" ? `${game.players} players, ` : "";
  const comparison = plan.entrants.length > 2 ? "comparison" : "head to head";
  const format = schedule.format === "compare" ? comparison : schedule.format.replace("-", " ");
  const by = schedule.rankBy === "wins" ? "" : ` by ${figureName(schedule.rankBy)}`;
  const distinct = distinctBoards <= boards / 2 && boards > 0 ? ` (${fixed(distinctBoards)} distinct)` : "";
  return `${game.name}, ${seats}${format}${by}: ${counted(games, "game")} on ${counted(boards, "board")}${distinct}, seed ${plan.seed}`;
}

function legend({ columns }: Grid, { boards, isExact }: TournamentResults): string {
  const has = (title: string) => columns.some((column) => column.title === title);
  const sentences: string[] = [];
  if (has("")) sentences.push("± is a 95% interval.");
  else if (!isExact && boards > 0 && boards < FEWEST_BOARDS) sentences.push(`Intervals need ${FEWEST_BOARDS} boards.`);
  if (has("ranked")) sentences.push("Ranked: the mean that decides the order.");
  if (has("relative")) sentences.push(RELATIVE_LEGEND);
  if (has("place")) sentences.push("Score: the share of the other seats that it beat.");
  if (has("adjusted")) sentences.push("Adjusted: the margin with luck removed.");
  if (has("regret"))
    sentences.push(`Regret: what a game's mistakes cost${has("perfect") ? "; perfect: moves that cost nothing" : ""}.`);
  return sentences.join(" ");
}

/** `width` is the terminal's. */
export function runSummary({ run, results, result }: RunOutcome, width: number): string {
  const { field, tables, comparison } = results;
  const leaderboard = leaderboardGrid(results, "brief");
  const distribution = distributionGrid(tables.leaderboard, run.game.measure.unit);
  const blocks = [
    printable(runHeading(run, results)) + (result.status === "finished" ? "" : " (so far)"),
    tables.bracket && drawBracket(run, width),
    results.games > 0 && terminalGrid(leaderboard),
    notStartedText(result.not_started),
    distribution && terminalGrid(distribution),
    wrapped(legend(leaderboard, results)),
    wrapped(results.headline),
    comparison && factsText(comparisonFacts(field, comparison).map(([name, value]) => [name, printable(value)])),
    ...results.notes.map(({ text }) => wrapped(text)),
    faultsText(results.faults, result.out),
    pathsText(result),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
