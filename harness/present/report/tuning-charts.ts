import { amount, counted, signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { TuningHistory } from "../../results/tuning/history.ts";
import type { OptionFinding } from "../../statistics/tuning/findings.ts";
import type { Parameter } from "../../store/tuning-folder.ts";
import { type Chart, COLOURS, estimateText, intervalChart, namesAxis, type Size, TOOLTIP } from "./chart.ts";

/** The unit in which strength is shown, and the factor that turns the tuner's figures into it. */
export interface StrengthScale {
  factor: number;
  unit: string;
}

/** A curve is drawn through about this many points. */
const CURVE_POINTS = 50;

function rangeAxis({ name, values, isLog }: Parameter, pixels: number): Chart {
  const domain = [values[0], values.at(-1)].map(Number);
  // A logarithmic scale has no zero to leave out, and Vega warns if it is told to.
  const scale = isLog ? { type: "log", domain, nice: false } : { domain, nice: false, zero: false };
  const axis = { title: printable(name), tickCount: pixels / 60, labelOverlap: true, labelSeparation: 6 };
  return { field: "value", type: "quantitative", scale, axis };
}

/** Finds where a value stands on an axis: at its number, or for a list option at its name. */
function placer({ values, positions }: Parameter, { namer }: Size): (place: number) => number | string {
  if (positions) return (place) => Number(values[place]);
  const name = namer(values);
  return (place) => name(values[place]);
}

const settingText = ({ name, values }: Parameter, place: number) => printable(`${name}=${values[place]}`);

export function pathChart(parameter: Parameter, option: number, { path }: TuningHistory, size: Size): Chart {
  const { positions, values } = parameter;
  const valueAt = placer(parameter, size);
  const points = path.map(({ games, point }) => ({
    games,
    value: valueAt(point[option]),
    tooltip: `${settingText(parameter, point[option])} after ${counted(games, "game")}`,
  }));
  return {
    width: positions ? size.width + 60 : size.width,
    height: positions ? 110 : { step: 22 },
    data: { values: points },
    encoding: {
      x: { field: "games", type: "quantitative", axis: { title: "games", tickCount: size.width / 80 } },
      y: positions ? rangeAxis(parameter, 240) : namesAxis(values.map(size.namer(values)), "value"),
    },
    layer: [
      // Without an order, Vega joins the points along the axis that has names.
      {
        mark: { type: "line", interpolate: "step-after" },
        encoding: { order: { field: "games", type: "quantitative" } },
      },
      { mark: { type: "circle", size: 36, opacity: 1 }, encoding: TOOLTIP },
    ],
  };
}

export function strengthChart(
  parameter: Parameter,
  { curve }: OptionFinding,
  { factor, unit }: StrengthScale,
  size: Size,
): Chart {
  const step = Math.ceil(curve.length / CURVE_POINTS);
  const valueAt = placer(parameter, size);
  const title = `${printable(unit)} against the best`;
  const points = curve
    .filter(({ error }, i) => i % step === 0 || error === 0)
    .map(({ place, gain, error }) => {
      const [middle, low, high] = [gain, gain - 2 * error, gain + 2 * error].map((each) => factor * each);
      const estimate = estimateText(middle, low, high, (each) => signed(each, amount));
      return {
        value: valueAt(place),
        gain: middle,
        low,
        high,
        tooltip: `${settingText(parameter, place)}: ${estimate} ${title}`,
      };
    });
  if (!parameter.positions) {
    // Names go down the side, where any number of them fit.
    const rows = points.map((point) => ({ ...point, name: String(point.value), value: point.gain }));
    return intervalChart(rows, { type: "quantitative", axis: { title, tickCount: 4 } }, size.width);
  }
  // Up the side, the title needs two lines to fit.
  const y = { type: "quantitative", axis: { title: [printable(unit), "against the best"], tickCount: 4 } };
  const atGain = { y: { ...y, field: "gain" } };
  return {
    width: size.width + 60,
    height: 170,
    data: { values: points },
    encoding: { x: rangeAxis(parameter, size.width) },
    layer: [
      {
        mark: { type: "area", color: COLOURS.blue, opacity: 0.3 },
        encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
      },
      { mark: "line", encoding: atGain },
      // These dots are invisible, and are there for their tooltips.
      { mark: { type: "circle", size: 200, opacity: 0 }, encoding: { ...atGain, ...TOOLTIP } },
    ],
  };
}
