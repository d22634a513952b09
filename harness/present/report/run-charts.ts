import { amount, fixed, percent } from "../../base/figures.ts";
import type { Comparison } from "../../results/comparison.ts";
import { type BreakdownRow, distributionOf, type LeaderboardRow, type PairingRow } from "../../results/rows.ts";
import { type Chart, COLOURS, intervalChart, namesAxis, type Size, timeAxis } from "./chart.ts";

const labelsOf = (rows: LeaderboardRow[]) => rows.map(({ strategy }) => strategy);
/** Beyond this many entrants, charts need more room. */
export const MAX_COMPACT = 8;

export function ratingsChart(rows: LeaderboardRow[], { width, namer }: Size): Chart {
  const name = namer(labelsOf(rows));
  const values = rows.map(({ strategy, elo, elo_low, elo_high }) => ({
    name: name(strategy),
    value: elo ?? 0,
    low: elo_low ?? elo ?? 0,
    high: elo_high ?? elo ?? 0,
  }));
  return intervalChart(values, { type: "quantitative", axis: { title: "Elo", tickCount: width / 70 } }, width);
}

interface GridCell {
  name: string;
  column: string;
  shade: number;
  text: string;
}

/** Cells have pale fills and dark text in both themes, and each shows its figure, so colour is never the only cue. */
function grid(cells: GridCell[], names: string[], columns: string[], title: string, scale: Chart, step: number): Chart {
  const axis = { title, orient: "top", labelAngle: 0, ticks: false, domain: false, labelFontSize: step < 44 ? 10 : 12 };
  return {
    width: { step },
    height: { step: 26 },
    data: { values: cells },
    encoding: {
      y: namesAxis(names),
      x: { field: "column", type: "nominal", scale: { domain: columns, paddingInner: 0.04 }, axis },
    },
    layer: [
      {
        mark: { type: "rect", height: { band: 0.92 } },
        encoding: {
          color: { field: "shade", type: "quantitative", scale: { ...scale, interpolate: "lab" }, legend: null },
        },
      },
      {
        mark: { type: "text", color: "#14171c", fontSize: step < 44 ? 10 : 12 },
        encoding: { text: { field: "text" } },
      },
    ],
  };
}

const SHARES = { domain: [0, 0.5, 1], range: ["#f0a060", "#eeeeee", "#6db5e6"] };

export function headToHeadChart(rows: LeaderboardRow[], pairings: PairingRow[], { width, namer }: Size): Chart {
  const labels = labelsOf(rows);
  const name = namer(labels);
  const rank = (label: string) => String(labels.indexOf(label) + 1);
  const ranked = (label: string) => `${name(label)} #${rank(label)}`;
  const step = Math.max(25, Math.min(72, width / labels.length));
  const cells = pairings
    .filter(({ strategy, opponent }) => labels.includes(strategy) && labels.includes(opponent))
    .map(({ strategy, opponent, wins, draws, games }) => {
      const shade = (wins + draws / 2) / games;
      return {
        name: ranked(strategy),
        column: rank(opponent),
        shade,
        text: step < 50 ? fixed(100 * shade) : percent(shade),
      };
    });
  return grid(cells, labels.map(ranked), labels.map(rank), "opponent, by rank", SHARES, step);
}

/** 12,345 as 12k, where a phone has no room for more. */
const compact = (value: number) =>
  value < 1000
    ? amount(Number(value.toPrecision(3)))
    : new Intl.NumberFormat("en", { notation: "compact" }).format(value);

export function traitChart(
  rows: LeaderboardRow[],
  bands: BreakdownRow[],
  figure: "mean_regret" | "mean_score" | "score",
  title: string,
  { width, isNarrow, namer }: Size,
): Chart {
  const labels = labelsOf(rows);
  const name = namer(labels);
  const band = ({ low, high }: BreakdownRow) =>
    [...new Set([low, high])].map((end) => (Number.isInteger(end) ? end : Number(end?.toPrecision(3)))).join("–");
  const known = bands.filter((row) => labels.includes(row.strategy));
  const columns = [...new Set(known.toSorted((a, b) => (a.low ?? 0) - (b.low ?? 0)).map(band))];
  const cells = known.map((row) => ({
    name: name(row.strategy),
    column: band(row),
    shade: row[figure] ?? 0,
    text: figure === "score" ? fixed(100 * (row.score ?? 0)) : (isNarrow ? compact : amount)(row[figure] ?? 0),
  }));
  const scale = {
    mean_regret: {
      type: "sqrt",
      domain: [0, Math.max(1e-9, ...cells.map(({ shade }) => shade))],
      range: ["#eeeeee", "#f0964f"],
    },
    mean_score: { range: ["#eeeeee", "#6db5e6"] },
    score: SHARES,
  }[figure];
  return grid(cells, labels.map(name), columns, title, scale, Math.min(96, width / columns.length));
}

/** Points carry their ranks, and the names stand in a key beside the chart, where they can cover nothing. */
export function costChart(rows: LeaderboardRow[], { width, isNarrow }: Size): Chart {
  const values = rows.flatMap(({ rank, elo, mean_game_us: us }) => (us ? [{ rank, elo, us }] : []));
  const x = timeAxis(
    "us",
    "time per game",
    values.map(({ us }) => us),
  );
  const y = {
    field: "elo",
    type: "quantitative",
    scale: { zero: false, padding: 20 },
    axis: { title: "Elo", tickCount: 5 },
  };
  return {
    width: isNarrow ? width + 70 : width + 60,
    height: rows.length > MAX_COMPACT ? 480 : 270,
    data: { values },
    encoding: { x, y },
    layer: [
      { mark: { type: "circle", size: 340, opacity: 0.92, color: "#0f6fae", stroke: "#fff", strokeWidth: 0.7 } },
      { mark: { type: "text", color: "#fff", fontSize: 11 }, encoding: { text: { field: "rank" } } },
    ],
  };
}

export function distributionChart(rows: LeaderboardRow[], unit: string, { width, isNarrow, namer }: Size): Chart {
  const name = namer(labelsOf(rows));
  const values = rows.flatMap((row) =>
    distributionOf(row).map((games, i) => ({
      name: name(row.strategy),
      score: i + 1,
      games,
      text: games ? (isNarrow ? compact : fixed)(games) : "",
    })),
  );
  const scores = distributionOf(rows[0]).length;
  const tallest = Math.max(...values.map(({ games }) => games));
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
      layer: [
        { mark: "bar" },
        ...(width / scores < 20
          ? []
          : [{ mark: { type: "text", dy: -7, fontSize: isNarrow ? 9 : 11 }, encoding: { text: { field: "text" } } }]),
      ],
    },
  };
}

export function testPathChart(
  path: { pairs: number; llr: number }[],
  { lower, upper, elo0, elo1, clearly_weaker }: Comparison,
  labels: string[],
  { width, namer }: Size,
): Chart {
  const y = {
    field: "llr",
    type: "quantitative",
    scale: { padding: 22 },
    axis: { title: "log-likelihood ratio", tickCount: 6 },
  };
  const name = namer(labels)(labels[0]);
  const bounds = {
    values: [
      { llr: upper, text: `${name} is ${elo0 < 0 ? "not weaker" : "stronger"}` },
      { llr: lower, text: `${name} is ${clearly_weaker ? "clearly weaker" : elo1 > 0 ? "not stronger" : "weaker"}` },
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
      {
        data: { values: path },
        mark: { type: "line", strokeWidth: 2 },
        encoding: {
          y,
          x: {
            field: "pairs",
            type: "quantitative",
            axis: { title: "pairs played", tickCount: width / 80, tickMinStep: 1 },
          },
        },
      },
    ],
  };
}
