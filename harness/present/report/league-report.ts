import { amount, fixed, plusMinus, signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { Field } from "../../results/field.ts";
import { type LeagueResult, type LeagueRow, leagueField, leagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { leagueGrid, leagueHeading, leagueLegend } from "../league-grid.ts";
import { type Chart, estimateText, figure, type Size } from "./chart.ts";
import { STEP_MARKS } from "./history-chart.ts";
import { type Content, html, section, sortableGrid, writePage } from "./html.ts";
import { replaySection } from "./replay-section.ts";
import { chartSections, faultsSection } from "./result-sections.ts";
import { versionChart } from "./version-chart.ts";

/** A chart on a phone has no room for the word "retired" after a name. */
const RETIRED_MARK = "†";

const chartLabel = ({ strategy, retired }: LeagueRow) => (retired ? `${strategy} ${RETIRED_MARK}` : strategy);
const formatOf = ({ rank_by }: LeagueResult) => (rank_by === "wins" ? fixed : amount);

function ratingTitle({ rank_by }: LeagueResult, unit: string): string {
  if (rank_by === "wins") return "Elo";
  return rank_by === "relative" ? "relative score" : printable(unit);
}

/** Charts the rating that decides the rank, for each version in the order added. */
function ratingChart({ game }: League, rows: LeagueRow[], result: LeagueResult, size: Size): Chart {
  const { rank_by } = result;
  const format = formatOf(result);
  const title = ratingTitle(result, game.measure.unit);
  const name = size.namer(rows.map(chartLabel));
  const points = rows.map((row) => {
    const [value = null, low, high] =
      rank_by === "wins" ? [row.elo, row.elo_low, row.elo_high] : [row.rating, row.rating_low, row.rating_high];
    const gain =
      row.gain === null ? "" : `${signed(row.gain, format)} ${plusMinus(row.gain_low, row.gain_high, format)}`;
    const estimate = value === null ? "not rated" : estimateText(value, low ?? value, high ?? value, format);
    return {
      name: name(chartLabel(row)),
      value,
      low,
      high,
      step: row.step,
      gain: value === null ? "not rated" : gain,
      isRetired: row.retired,
      tooltip: `${printable(row.strategy)}: ${title} ${estimate}`,
    };
  });
  return versionChart(points, title, size);
}

function stepItem({ strategy, step, gain, gain_low, gain_high }: LeagueRow, result: LeagueResult): Content {
  const format = formatOf(result);
  const unit = result.rank_by === "wins" ? " Elo" : "";
  const size = `${format(Math.abs(gain ?? 0))} ${plusMinus(gain_low, gain_high, format)}${unit}`;
  return html`<li><strong>${printable(strategy)}</strong> is ${step} than the version before, by ${size}.</li>`;
}

async function historySection(league: League, result: LeagueResult): Promise<Content> {
  const rows = league.index.versions.flatMap(({ label }) =>
    result.leaderboard.filter(({ strategy }) => strategy === label),
  );
  const steps = rows.filter(({ step }) => step !== null);
  const explanation = [
    "The versions are in the order added, with 95% intervals.",
    "Each gain is over the rated version above it, and more is always better.",
    STEP_MARKS,
  ];
  return section("Rating by version", explanation.join(" "), [
    await figure("Rating by version", (size) => ratingChart(league, rows, result, size)),
    rows.some(({ retired }) => retired) &&
      html`<p class="note">${RETIRED_MARK} marks a retired version, here and in the charts below.</p>`,
    steps.length > 0 && html`<ul class="steps">${steps.map((row) => stepItem(row, result))}</ul>`,
  ]);
}

/** Draws the charts that runs have too, with the mark on the names of retired versions. */
function commonCharts(field: Field, result: LeagueResult, rated: LeagueRow[]): Promise<Content> {
  const labels = new Map(result.leaderboard.map((row) => [row.strategy, chartLabel(row)]));
  const marked = (label: string) => labels.get(label) ?? label;
  const withMark = <Row extends { strategy: string }>(row: Row) => ({ ...row, strategy: marked(row.strategy) });
  return chartSections(
    { ...field, labels: field.labels.map(marked) },
    {
      ...result,
      leaderboard: rated.map(withMark),
      pairings: result.pairings.map((row) => ({ ...withMark(row), opponent: marked(row.opponent) })),
      breakdown: result.breakdown.map(withMark),
    },
  );
}

export function leagueStandings({ game }: League, result: LeagueResult): Content {
  return [
    result.notes.map((note) => html`<p class="warning">${note}</p>`),
    section(
      "Leaderboard",
      `${leagueLegend(result)} Choose a heading to sort by it.`,
      sortableGrid("Leaderboard", leagueGrid(result.leaderboard, game.measure)),
    ),
  ];
}

export async function leagueCharts(league: League, result: LeagueResult): Promise<Content> {
  const rated = result.leaderboard.filter(({ elo }) => elo !== null);
  if (rated.length === 0) return undefined;
  return [await historySection(league, result), await commonCharts(leagueField(league), result, rated)];
}

export async function writeLeagueReport(league: League): Promise<string> {
  const result = leagueResult(league);
  return writePage(league.files.folder, leagueHeading(result), printable(result.headline), [
    leagueStandings(league, result),
    await leagueCharts(league, result),
    replaySection(league, result.leaderboard),
    faultsSection(result.faults),
  ]);
}
