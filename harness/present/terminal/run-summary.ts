import { counted, fixed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { turneuCommand } from "../../base/shell.ts";
import type { ReportOutcome } from "../../commands/report-outcome.ts";
import type { RunOutcome } from "../../commands/run/run-result.ts";
import type { NotStarted } from "../../core/plan.ts";
import { figureName } from "../../core/ranking.ts";
import type { Tournament } from "../../core/tournament.ts";
import { keyLine } from "../../players/cannot-start.ts";
import type { ComparisonFindings } from "../../results/comparison.ts";
import type { Field } from "../../results/field.ts";
import type { FirstFault } from "../../results/tables.ts";
import type { TournamentResults } from "../../results/tournament-results.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import { type Grid, terminalGrid, widest, wrapped } from "../grid.ts";
import { distributionGrid, leaderboardGrid, RELATIVE_LEGEND } from "../leaderboard-grid.ts";
import { drawBracket } from "./bracket-drawing.ts";
import { comparisonFacts } from "./comparison-facts.ts";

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

function comparisonText(field: Field, comparison: ComparisonFindings): string {
  const facts = comparisonFacts(field, comparison);
  const width = widest(facts.map(([name]) => name));
  return facts.map(([name, value]) => printable(`  ${name.padEnd(width)}  ${value}`)).join("\n");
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

export function notStartedText(notStarted: NotStarted[]): string {
  return notStarted
    .map(({ strategy, detail }) => printable(`${strategy} did not start: ${keyLine(detail)}`))
    .join("\n");
}

export function faultsText(faults: FirstFault[], folder: string | null): string {
  const lines = faults.flatMap(({ strategy, count, game, reason, detail }) => [
    `${strategy} forfeited ${counted(count, "game")}. The first (${reason}): ${detail}`,
    ...(folder === null ? [] : [`  ${turneuCommand("replay", folder, String(game))}`]),
  ]);
  return lines.map(printable).join("\n");
}

export function pathsText({ out, report }: ReportOutcome & { out: string | null }, title = "Results"): string {
  const lines: string[] = [];
  if (out !== null) lines.push(`${title}: ${out}`);
  if (report) lines.push(`Report: ${report}`);
  return lines.map(printable).join("\n");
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
    comparison && comparisonText(field, comparison),
    ...results.notes.map(({ text }) => wrapped(text)),
    faultsText(results.faults, result.out),
    pathsText(result),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
