import { printable } from "../../base/printable.ts";
import type { LeagueResult, LeagueRow } from "../../results/league/league-result.ts";
import { leagueField, leagueResult } from "../../results/league/league-result.ts";
import type { League } from "../../store/read-league.ts";
import { leagueGrid, leagueHeading, leagueLegend } from "../league-grid.ts";
import type { Chart, Size } from "./chart.ts";
import { COLOURS, figure } from "./chart.ts";
import type { Content } from "./html.ts";
import { html, pageText, section, sortableGrid, writePage } from "./html.ts";
import { replaySection } from "./replay-section.ts";
import { chartSections, faultsSection } from "./result-sections.ts";

const REFRESH_SECONDS = 5;

/** The rating that counts, for each version in the order added. */
function historyChart({ index, game }: League, { leaderboard, rank_by }: LeagueResult, { width, namer }: Size): Chart {
  const labels = index.versions.map(({ label }) => label);
  const name = namer(labels);
  const values = labels.flatMap((label) => {
    const row = leaderboard.find(({ strategy }) => strategy === label) as LeagueRow;
    const [value, low, high] =
      rank_by === "wins" ? [row.elo, row.elo_low, row.elo_high] : [row.rating, row.rating_low, row.rating_high];
    return typeof value === "number" ? [{ name: name(label), value, low: low ?? value, high: high ?? value }] : [];
  });
  const y = {
    type: "quantitative",
    scale: { zero: false },
    axis: {
      title: { wins: "Elo", relative: "relative score" }[rank_by as string] ?? printable(game.measure.unit),
      tickCount: 5,
    },
  };
  return {
    width: width + 60,
    height: 260,
    data: { values },
    encoding: {
      x: { field: "name", type: "ordinal", sort: null, axis: { title: null, labelAngle: -40, labelOverlap: true } },
    },
    layer: [
      { mark: { type: "line", opacity: 0.35 }, encoding: { y: { ...y, field: "value" } } },
      {
        mark: { type: "rule", strokeWidth: 3, color: COLOURS.blue, opacity: 0.75 },
        encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
      },
      { mark: { type: "circle", size: 60, opacity: 1 }, encoding: { y: { ...y, field: "value" } } },
    ],
  };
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
      section(
        "Rating by version",
        "In the order added, with 95% intervals.",
        await figure("Rating by version", (size) => historyChart(league, result, size)),
      ),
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
