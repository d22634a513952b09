import { microseconds, times } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { BenchRow } from "../../store/bench-file.ts";
import { type Chart, COLOURS, estimateText, intervalChart, type Size, TOOLTIP, timeAxis } from "./chart.ts";

export type Timed = BenchRow & { mean_us: number };

function rowNames(rows: BenchRow[], { namer }: Size): string[] {
  const name = namer([...new Set(rows.map(({ strategy }) => strategy))]);
  return rows.map((row) => name(row.strategy) + (row.case === null ? "" : `, ${row.case}`));
}

const fullName = (row: BenchRow) => printable(row.case === null ? row.strategy : `${row.strategy}, ${row.case}`);

function timeTooltip(row: Timed): string {
  const { mean_us: mean, mean_low_us: low, mean_high_us: high } = row;
  return `${fullName(row)}: ${estimateText(mean, low ?? mean, high ?? mean, microseconds)} a game`;
}

export function timesChart(rows: Timed[], size: Size): Chart {
  const names = rowNames(rows, size);
  // A logarithmic axis has no place for an interval that reaches zero.
  const values = rows.map(({ mean_us: value, mean_low_us: low, mean_high_us: high }, i) => ({
    name: names[i],
    value,
    low: Math.max(low ?? value, value / 3),
    high: high ?? value,
    tooltip: timeTooltip(rows[i]),
  }));
  return intervalChart(
    values,
    timeAxis(
      "value",
      "time per game",
      values.flatMap(({ low, high }) => [low, high]),
    ),
    size.width,
  );
}

const PALETTE = [COLOURS.blue, COLOURS.orange, COLOURS.green, "#cc79a7", "#e69f00", "#56b4e9", COLOURS.grey];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "cross"];

export function growthChart(rows: Timed[], varied: string, { width, isNarrow, namer }: Size): Chart {
  const labels = [...new Set(rows.map(({ strategy }) => strategy))];
  const name = namer(labels);
  const domain = labels.map(name);
  const legend = { columns: isNarrow ? 2 : 4, labelLimit: 220, symbolOpacity: 1 };
  const cases = rows.map((row) => Number(row.case));
  const isNumeric = cases.every(Number.isFinite);
  const title = varied.length === 1 ? varied.toUpperCase() : varied;
  const color = { field: "name", type: "nominal", scale: { domain, range: PALETTE }, legend };
  return {
    width: width + 60,
    height: 300,
    data: {
      values: rows.map((row, i) => ({
        name: name(row.strategy),
        case: isNumeric ? cases[i] : row.case,
        us: row.mean_us,
        tooltip: timeTooltip(row),
      })),
    },
    encoding: {
      x: isNumeric
        ? {
            field: "case",
            type: "quantitative",
            scale: { zero: false, nice: false, padding: 14 },
            axis: { title, values: [...new Set(cases)], labelOverlap: true, format: ",~f" },
          }
        : { field: "case", type: "ordinal", sort: null, axis: { title, labelAngle: isNarrow ? -40 : 0 } },
      y: timeAxis(
        "us",
        "time per game",
        rows.map(({ mean_us }) => mean_us),
      ),
    },
    layer: [
      { mark: "line", encoding: { color } },
      {
        mark: { type: "point", filled: true, size: 80, opacity: 1 },
        encoding: { color, shape: { ...color, scale: { domain, range: SHAPES } }, ...TOOLTIP },
      },
    ],
  };
}

export function gateChart(rows: BenchRow[], threshold: number, size: Size): Chart {
  const names = rowNames(rows, size);
  const values = rows.map((row, i) => {
    const value = row.ratio ?? 1;
    const low = row.ratio_low ?? value;
    const high = row.ratio_high ?? value;
    const tooltip = `${fullName(row)}: ${estimateText(value, low, high, times)} its old time`;
    return { name: names[i], value, low, high, tooltip };
  });
  const x = {
    type: "quantitative",
    scale: { zero: false, padding: 16 },
    axis: { title: "new time ÷ old time", tickCount: size.width / 70 },
  };
  const line = (value: number, style: Chart) => ({
    data: { values: [{ value }] },
    mark: { type: "rule", strokeWidth: 1.5, ...style },
    encoding: { x: { ...x, field: "value" } },
  });
  const chart = intervalChart(values, x, size.width);
  return {
    ...chart,
    layer: [
      line(1, { color: COLOURS.grey }),
      line(1 + threshold, { color: COLOURS.orange, strokeDash: [5, 4] }),
      ...(chart.layer as Chart[]),
    ],
  };
}
