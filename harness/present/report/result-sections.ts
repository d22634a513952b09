// The sections that the reports of runs and of leagues have in common.

import { fixed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { Field } from "../../results/field.ts";
import { type BreakdownRow, distributionOf, type LeaderboardRow } from "../../results/rows.ts";
import type { FirstFault, ResultTables } from "../../results/tables.ts";
import { figureColumn, gridOf } from "../grid.ts";
import { reportedGrid } from "../leaderboard-grid.ts";
import { figure } from "./chart.ts";
import { costChart, costPoints } from "./cost-chart.ts";
import { FEW_GAMES, headToHeadTable, traitTable } from "./heat-tables.ts";
import { type Content, html, section, sortableGrid } from "./html.ts";
import * as charts from "./run-charts.ts";

/** Charts of more entrants than this would be illegible, and would make the report too large to send by email. */
export const MAX_CHARTED = 36;

const FADING = `The small number counts the games. A cell with fewer games is fainter, and one with under ${FEW_GAMES} is dashed.`;

/** Chooses the column of the breakdown that says most about these entrants. */
function traitFigure({ game, ranking }: Field, rows: LeaderboardRow[]) {
  const { unit } = game.measure;
  if (game.hasSolver) {
    return {
      column: "mean_regret",
      title: "Regret",
      meaning: `The ${unit} that mistakes cost in an average game; 0 is perfect play.`,
    } as const;
  }
  if (ranking.isMean || rows.length === 1) {
    return { column: "mean_score", title: "Mean score", meaning: `Its own ${unit} in an average game.` } as const;
  }
  return {
    column: "score",
    title: "Score",
    meaning: "The percentage of the points that it won on such boards.",
  } as const;
}

function traitSections(field: Field, rows: LeaderboardRow[], breakdown: BreakdownRow[]): Content {
  const { column, title, meaning } = traitFigure(field, rows);
  const sections: Content[] = [];
  for (const trait of new Set(breakdown.filter(({ low }) => low !== null).map(({ by }) => by))) {
    const bands = breakdown.filter((row) => row.by === trait && row[column] !== null);
    if (bands.length === 0) continue;
    const name = printable(trait.length === 1 ? trait.toUpperCase() : trait);
    const heading = `${title} by ${name}`;
    sections.push(section(heading, `${meaning} ${FADING}`, traitTable(heading, name, rows, bands, column)));
  }
  return sections;
}

async function costSection(rows: LeaderboardRow[]): Promise<Content> {
  const points = costPoints(rows);
  if (points.length < 2) return undefined;
  const key = points.map(({ number, strategy }) => html`<span><b>${number}</b> ${printable(strategy)}</span>`);
  return section("What strength costs", "Higher is stronger, and further left is cheaper.", [
    await figure("Elo against time per game", (size) => costChart(points, size)),
    html`<p class="key">${key}</p>`,
  ]);
}

function reportedSection(rows: LeaderboardRow[]): Content {
  const grid = reportedGrid(rows);
  const title = "Reported numbers";
  return grid && section(title, "The means of what the bots or the referee reported.", sortableGrid(title, grid));
}

export async function chartSections(field: Field, result: ResultTables): Promise<Content> {
  const { game } = field;
  const rows = result.leaderboard.slice(0, MAX_CHARTED);
  const sections: Content[] = [
    result.leaderboard.length > rows.length && html`<p class="note">The charts show the best ${MAX_CHARTED}.</p>`,
  ];
  if (distributionOf(rows[0]).length > 0) {
    const chart = await figure("Games by their score", (size) =>
      charts.distributionChart(rows, game.measure.unit, size),
    );
    sections.push(section(`How many ${game.measure.unit}`, "The number of games that took each count.", chart));
  }
  if (rows.length > 1) {
    sections.push(
      section(
        "Ratings",
        "Elo, with 95% intervals.",
        await figure("Ratings", (size) => charts.ratingsChart(rows, size)),
      ),
      section(
        "Head to head",
        `The share of the points that each row took from each column. ${FADING}`,
        headToHeadTable(rows, result.pairings),
      ),
    );
  }
  return [sections, await costSection(rows), traitSections(field, rows, result.breakdown), reportedSection(rows)];
}

export function faultsSection(faults: FirstFault[]): Content {
  if (faults.length === 0) return section("Faults", "No entrant forfeited a game.", "");
  const grid = gridOf(faults, [
    { title: "strategy", text: true, cell: ({ strategy }) => strategy },
    figureColumn("forfeits", ({ count }) => count, fixed, "lowest"),
    { title: "first in game", cell: ({ game }) => String(game), value: ({ game }) => game },
    { title: "what happened", text: true, cell: ({ reason, detail }) => `${reason}: ${detail}` },
  ]);
  return section(
    "Faults",
    "This is each entrant's first forfeit. faults.csv lists them all.",
    sortableGrid("Faults", grid),
  );
}
