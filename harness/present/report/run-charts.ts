import { counted, fixed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { Comparison } from "../../results/comparison.ts";
import { distributionOf, type LeaderboardRow } from "../../results/rows.ts";
import { eloText } from "../leaderboard-grid.ts";
import { type Chart, COLOURS, estimateText, intervalChart, type Size, TOOLTIP } from "./chart.ts";

const labelsOf = (rows: LeaderboardRow[]) => rows.map(({ strategy }) => strategy);

export function ratingsChart(rows: LeaderboardRow[], { width, namer }: Size): Chart {
  const name = namer(labelsOf(rows));
  const values = rows.map(({ strategy, elo, elo_low, elo_high }) => {
    const value = elo ?? 0;
    const low = elo_low ?? value;
    const high = elo_high ?? value;
    const tooltip = `${printable(strategy)}: Elo ${elo === null ? "unknown" : estimateText(value, low, high, eloText)}`;
    return { name: name(strategy), value, low, high, tooltip };
  });
  return intervalChart(values, { type: "quantitative", axis: { title: "Elo", tickCount: width / 70 } }, width);
}

/** Writes 12,345 as 12K, for a phone that has no room for more. */
const compact = (count: number) => count.toLocaleString("en", { notation: "compact" });

export function distributionChart(rows: LeaderboardRow[], unit: string, { width, isNarrow, namer }: Size): Chart {
  const name = namer(labelsOf(rows));
  const values = rows.flatMap((row) =>
    distributionOf(row).map((games, i) => ({
      name: name(row.strategy),
      score: i + 1,
      games,
      tooltip: `${printable(row.strategy)}: ${counted(games, "game")} with ${i + 1} ${printable(unit)}`,
      text: games ? (isNarrow ? compact : fixed)(games) : "",
    })),
  );
  const scores = distributionOf(rows[0]).length;
  const tallest = Math.max(...values.map(({ games }) => games));
  const hasRoomForCounts = width / scores >= 20;
  const counts = { mark: { type: "text", dy: -7, fontSize: isNarrow ? 9 : 11 }, encoding: { text: { field: "text" } } };
  return {
    data: { values },
    facet: {
      row: {
        field: "name",
        sort: labelsOf(rows).map(name),
        header: { labelAngle: 0, labelAlign: "right", labelLimit: 300 },
      },
    },
    spacing: 6,
    spec: {
      width: Math.min(width, 70 * scores),
      height: 56,
      encoding: {
        x: { field: "score", type: "ordinal", axis: { title: unit, labelAngle: 0, labelOverlap: true } },
        y: { field: "games", type: "quantitative", scale: { domain: [0, 1.35 * tallest] }, axis: null },
      },
      layer: [{ mark: "bar", encoding: TOOLTIP }, ...(hasRoomForCounts ? [counts] : [])],
    },
  };
}

/** Says what the first entrant has been shown to be if the test crosses its lower bound. */
function lowerVerdict({ elo1, clearly_weaker }: Comparison): string {
  if (clearly_weaker) return "clearly weaker";
  return elo1 > 0 ? "not stronger" : "weaker";
}

export function testPathChart(
  path: { pairs: number; llr: number }[],
  comparison: Comparison,
  labels: string[],
  { width, namer }: Size,
): Chart {
  const { lower, upper, elo0 } = comparison;
  const y = {
    field: "llr",
    type: "quantitative",
    scale: { padding: 22 },
    axis: { title: "log-likelihood ratio", tickCount: 6 },
  };
  const x = {
    field: "pairs",
    type: "quantitative",
    axis: { title: "pairs played", tickCount: width / 80, tickMinStep: 1 },
  };
  const end = path
    .slice(-1)
    .map(({ pairs, llr }) => ({ pairs, llr, tooltip: `${fixed(llr, 2)} after ${counted(pairs, "pair")}` }));
  const name = namer(labels)(labels[0]);
  const bounds = {
    values: [
      { llr: upper, text: `${name} is ${elo0 < 0 ? "not weaker" : "stronger"}` },
      { llr: lower, text: `${name} is ${lowerVerdict(comparison)}` },
    ],
  };
  return {
    width: width + 70,
    height: 260,
    layer: [
      {
        data: bounds,
        mark: { type: "rule", strokeDash: [5, 4], color: COLOURS.orange, strokeWidth: 1.5 },
        encoding: { y },
      },
      { data: bounds, mark: { type: "text", align: "left", x: 6, dy: -9 }, encoding: { y, text: { field: "text" } } },
      { data: { values: path }, mark: { type: "line", strokeWidth: 2 }, encoding: { x, y } },
      { data: { values: end }, mark: { type: "circle", size: 70, opacity: 1 }, encoding: { x, y, ...TOOLTIP } },
    ],
  };
}
