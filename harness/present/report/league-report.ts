import { amount, fixed, plusMinus } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { LeagueResult, LeagueRow } from "../../results/league/league-result.ts";
import { leagueField, leagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { leagueGrid, leagueHeading, leagueLegend } from "../league-grid.ts";
import type { Chart, Size } from "./chart.ts";
import { figure } from "./chart.ts";
import { historyChart, STEP_MARKS } from "./history-chart.ts";
import type { Content } from "./html.ts";
import { html, pageText, section, sortableGrid, writePage } from "./html.ts";
import { replaySection } from "./replay-section.ts";
import { chartSections, faultsSection } from "./result-sections.ts";

const REFRESH_SECONDS = 5;

/** The rating that counts, for each version in the order added. */
function ratingChart({ game }: League, rows: LeagueRow[], { rank_by }: LeagueResult, size: Size): Chart {
  const name = size.namer(rows.map(({ strategy }) => strategy));
  const points = rows.flatMap((row) => {
    const [value, low, high] =
      rank_by === "wins" ? [row.elo, row.elo_low, row.elo_high] : [row.rating, row.rating_low, row.rating_high];
    return typeof value === "number" ? [{ name: name(row.strategy), value, low, high, step: row.step }] : [];
  });
  const title = { wins: "Elo", relative: "relative score" }[rank_by as string] ?? printable(game.measure.unit);
  return historyChart(points, title, size);
}

function stepItem({ strategy, step, gain, gain_low, gain_high }: LeagueRow, { rank_by }: LeagueResult): Content {
  const format = rank_by === "wins" ? fixed : amount;
  const size = `${format(Math.abs(gain ?? 0))} ${plusMinus(gain_low, gain_high, format)}${rank_by === "wins" ? " Elo" : ""}`;
  return html`<li><strong>${printable(strategy)}</strong> is ${step} than the version before, by ${size}.</li>`;
}

async function historySection(league: League, result: LeagueResult): Promise<Content> {
  const rows = league.index.versions.flatMap(({ label }) =>
    result.leaderboard.filter(({ strategy }) => strategy === label),
  );
  const steps = rows.filter(({ step }) => step !== null);
  return section("Rating by version", `In the order added, with 95% intervals. ${STEP_MARKS}`, [
    await figure("Rating by version", (size) => ratingChart(league, rows, result, size)),
    steps.length > 0 && html`<ul class="steps">${steps.map((row) => stepItem(row, result))}</ul>`,
  ]);
}

async function bodyOf(league: League, result: LeagueResult, replays: Content): Promise<Content> {
  const rated = result.leaderboard.filter(({ elo }) => elo !== null);
  return [
    result.notes.map((note) => html`<p class="warning">${note}</p>`),
    section(
      "Leaderboard",
      `${leagueLegend(result)} Choose a heading to sort by it.`,
      sortableGrid("Leaderboard", leagueGrid(result.leaderboard, league.game.measure.unit)),
    ),
    rated.length > 0 && [
      await historySection(league, result),
      await chartSections(leagueField(league), { ...result, leaderboard: rated }),
    ],
    replays,
    faultsSection(result.faults),
  ];
}

export async function writeLeagueReport(league: League): Promise<string> {
  const result = leagueResult(league);
  const replays = replaySection(league, result.leaderboard);
  return writePage(
    league.files.folder,
    leagueHeading(result),
    printable(result.headline),
    await bodyOf(league, result, replays),
  );
}

/** The same page without its replays, which would take a pass over all games each time. */
export async function livePage(league: League): Promise<string> {
  const result = leagueResult(league);
  return pageText(
    `${leagueHeading(result)} (live)`,
    printable(result.headline),
    await bodyOf(league, result, undefined),
    REFRESH_SECONDS,
  );
}
