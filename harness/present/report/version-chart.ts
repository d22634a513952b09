// The chart of a league's versions in the order added. Each has a row of its own, so that every name fits.

import { type Chart, COLOURS, namesAxis, type Size, TOOLTIP } from "./chart.ts";
import { type HistoryPoint, stepLayers } from "./history-chart.ts";

export interface VersionPoint extends HistoryPoint {
  /** The text beside the row, which gives the gain over the version before. */
  gain: string;
  isRetired: boolean;
}

/** The column of gains begins this many pixels to the right of the plot. */
const GAIN_GAP = 12;

export function versionChart(points: VersionPoint[], title: string, size: Size): Chart {
  const width = size.isNarrow ? size.width - 60 : size.width - 40;
  const x = {
    type: "quantitative",
    scale: { zero: false, nice: false, padding: 12 },
    axis: { title, tickCount: Math.max(3, width / 90), labelOverlap: true, labelSeparation: 6 },
  };
  const atValue = { x: { ...x, field: "value" } };
  const names = namesAxis(points.map(({ name }) => name));
  const y = { ...names, axis: { ...(names.axis as Chart), grid: true } };
  const colour = { condition: { test: "datum.isRetired", value: COLOURS.grey }, value: COLOURS.blue };
  const gainText = { type: "text", align: "left", x: width + GAIN_GAP };
  const rated = points
    .filter(({ value }) => value !== null)
    .map((point, place) => ({ ...point, place, low: point.low ?? point.value, high: point.high ?? point.value }));
  const rows = {
    data: { values: rated },
    encoding: { y },
    layer: [
      { mark: { type: "line", opacity: 0.35 }, encoding: { ...atValue, order: { field: "place" } } },
      {
        mark: { type: "rule", strokeWidth: 3, opacity: 0.75 },
        encoding: { x: { ...x, field: "low" }, x2: { field: "high" }, color: colour, ...TOOLTIP },
      },
      { mark: { type: "circle", size: 60, opacity: 1 }, encoding: { ...atValue, color: colour, ...TOOLTIP } },
      ...stepLayers(rated, atValue),
      { name: "gains", data: { values: points }, mark: gainText, encoding: { text: { field: "gain" } } },
    ],
  };
  const heading = { data: { values: [{}] }, mark: { ...gainText, y: -8, text: "gain", fontWeight: "bold" } };
  return { width, height: { step: 22 }, layer: [rows, heading] };
}
