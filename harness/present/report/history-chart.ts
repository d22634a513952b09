import { type Chart, COLOURS, type Size, TOOLTIP } from "./chart.ts";

/** A version without a value keeps its place on the axis, and leaves a gap in the line. */
export interface HistoryPoint {
  name: string;
  value: number | null;
  low?: number | null;
  high?: number | null;
  /** How it compares with the version before, if the change is beyond the noise. */
  step: "better" | "worse" | null;
  tooltip: string;
}

export const STEP_MARKS =
  "A step beyond the noise has an orange diamond if it is for the worse, and a green square if it is for the better.";

const STEP_STYLES = {
  worse: { color: COLOURS.orange, shape: "diamond", size: 220 },
  better: { color: COLOURS.green, shape: "square", size: 150 },
};
/** A slanted label needs this many pixels of the axis. */
const LABEL_WIDTH = 22;

/** Picks the names that fit on the axis. Those of the marked steps come first. */
function namesThatFit(points: HistoryPoint[], width: number): string[] {
  const gap = Math.ceil((LABEL_WIDTH * points.length) / width);
  const places = [...points.keys()];
  const chosen: number[] = [];
  for (const place of [...places.filter((each) => points[each].step), ...places]) {
    if (chosen.every((other) => Math.abs(other - place) >= gap)) chosen.push(place);
  }
  return chosen.toSorted((a, b) => a - b).map((place) => points[place].name);
}

/** Makes the layers that mark the steps. `encoding` says where a point's value lies. */
export function stepLayers(points: HistoryPoint[], encoding: Chart): Chart[] {
  const layers = Object.entries(STEP_STYLES).map(([step, style]) => ({
    name: `step_${step}`,
    data: { values: points.filter((point) => point.step === step) },
    mark: { type: "point", filled: true, opacity: 1, ...style },
    encoding: { ...encoding, ...TOOLTIP },
  }));
  return layers.filter(({ data }) => data.values.length > 0);
}

/** Charts a figure with its interval from version to version, and marks the steps. */
export function historyChart(points: HistoryPoint[], title: string, size: Size): Chart {
  const width = size.width + 60;
  const y = { type: "quantitative", scale: { zero: false, padding: 12 }, axis: { title, tickCount: 5 } };
  const atValue = { y: { ...y, field: "value" } };
  return {
    width,
    height: 260,
    data: {
      values: points.map((point) => ({ ...point, low: point.low ?? point.value, high: point.high ?? point.value })),
    },
    encoding: {
      x: {
        field: "name",
        type: "ordinal",
        scale: { domain: points.map(({ name }) => name) },
        axis: { title: null, labelAngle: -40, values: namesThatFit(points, width) },
      },
    },
    layer: [
      { mark: { type: "line", opacity: 0.35 }, encoding: atValue },
      {
        mark: { type: "rule", strokeWidth: 3, color: COLOURS.blue, opacity: 0.75 },
        encoding: { y: { ...y, field: "low" }, y2: { field: "high" }, ...TOOLTIP },
      },
      { mark: { type: "circle", size: size.isNarrow ? 30 : 60, opacity: 1 }, encoding: { ...atValue, ...TOOLTIP } },
      ...stepLayers(points, atValue),
    ],
  };
}
