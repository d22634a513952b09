import { channel } from "node:diagnostics_channel";
import { logger, parse, View, Warn } from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { printable } from "../../base/printable.ts";
import { shortenAll } from "../shorten.ts";
import { html, Markup } from "./html.ts";

/**
 * These colours follow the Okabe-Ito palette, which colour-blind readers can tell apart. Each shows both on white and
 * on near-black.
 */
export const COLOURS = { blue: "#2b8ccc", orange: "#d55e00", green: "#009e73", grey: "#8a8f98" };

/** A chart is a vega-lite spec without the settings that the whole page shares. */
export type Chart = Record<string, unknown>;

export interface Size {
  width: number;
  isNarrow: boolean;
  /** Shortens entrants' labels to fit, keeping them distinct. */
  namer(labels: string[]): (label: string) => string;
}

/** Text and lines take the page's own colour, so one picture serves the light and the dark theme. */
const INK = "currentColor";
const config = {
  background: "transparent",
  font: "system-ui, sans-serif",
  aria: false,
  view: { stroke: null },
  axis: {
    labelColor: INK,
    titleColor: INK,
    domainColor: INK,
    tickColor: INK,
    gridColor: INK,
    gridOpacity: 0.12,
    domainOpacity: 0.4,
    tickOpacity: 0.4,
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: "normal",
    labelLimit: 400,
    titlePadding: 8,
  },
  legend: { labelColor: INK, titleColor: INK, labelFontSize: 12, orient: "top", title: null },
  header: { labelColor: INK, labelFontSize: 12, title: null },
  text: { color: INK, fontSize: 12 },
  mark: { color: COLOURS.blue },
};

function sizeOf(width: number, labelLength: number): Size {
  return {
    width,
    isNarrow: width < 400,
    namer(labels) {
      const names = shortenAll(labels.map(printable), labelLength);
      return (label) => names[labels.indexOf(label)];
    },
  };
}

const WIDE = sizeOf(620, 30);
const NARROW = sizeOf(210, 16);

/** Vega's warnings are about our specs, so a user can do nothing with them. The tests listen here, and fail on any. */
const warnings = channel("turneu:chart-warning");

const vegaLogger = logger(Warn, undefined, (method, _level, words) => {
  if (method === "error") console.error(...words);
  warnings.publish(words.join(" "));
});

/** With this among its encodings, a mark shows the `tooltip` field of its data while the pointer rests on it. */
export const TOOLTIP = { description: { field: "tooltip" } };

/** Vega writes a mark's description as an attribute, but a browser only shows a title element as a tooltip. */
function withTooltips(svg: string): string {
  const describedMark = /<(\w+) aria-label="([^"]*)" role="graphics-symbol" aria-roledescription="[^"]*"([^>]*)\/>/g;
  return svg.replace(describedMark, "<$1$3><title>$2</title></$1>");
}

async function toSvg(chart: Chart): Promise<Markup> {
  const { spec } = compile({ ...chart, config } as unknown as TopLevelSpec, { logger: vegaLogger });
  const view = new View(parse(spec), { renderer: "none", logger: vegaLogger });
  const svg = await view.toSVG().finally(() => view.finalize());
  // Coordinates are cut to two decimals, because Vega's ten decimals would make up a third of the file.
  const rounded = svg.replace(/ (?:transform|d)="[^"]*"/g, (attribute) => attribute.replace(/(\.\d\d)\d+/g, "$1"));
  return new Markup(withTooltips(rounded));
}

/** Draws a chart at two widths, so that a phone gets a picture of its own rather than a shrunken one. */
export async function figure(description: string, draw: (size: Size) => Chart): Promise<Markup> {
  const wide = await toSvg(draw(WIDE));
  const narrow = await toSvg(draw(NARROW));
  return html`<figure role="img" aria-label="${description}"><div class="wide">${wide}</div><div class="narrow">${narrow}</div></figure>`;
}

interface TimeAxis extends Chart {
  scale: { type: "log"; domain: [number, number]; nice: false };
}

/**
 * Makes a logarithmic axis for microseconds. It has a tick at each power of ten, and at 2 and 5 times each if the span
 * is short. Every label uses the unit that suits it.
 */
export function timeAxis(field: string, title: string, times: number[]): TimeAxis {
  // A margin of a tenth keeps the points off the ends of the axis.
  const least = Math.min(...times) / 1.1;
  const most = Math.max(...times) * 1.1;
  const steps = most / least < 100 ? [1, 2, 5] : [1];
  const ticks: number[] = [];
  for (let exponent = -4; exponent < 12; exponent++) {
    // Parsing the text avoids the rounding errors of multiplying, which would show in the labels.
    for (const step of steps) ticks.push(Number(`${step}e${exponent}`));
  }
  const values = ticks.slice(
    ticks.findLastIndex((tick) => tick <= least),
    ticks.findIndex((tick) => tick >= most) + 1,
  );
  const labelExpr =
    "datum.value >= 1e6 ? datum.value / 1e6 + ' s' : datum.value >= 1e3 ? datum.value / 1e3 + ' ms' : datum.value + ' µs'";
  return {
    field,
    type: "quantitative",
    scale: { type: "log", domain: [values[0], values[values.length - 1]], nice: false },
    axis: { title: `${title} (logarithmic)`, values, labelExpr, labelOverlap: true, labelSeparation: 8 },
  };
}

/** Makes an axis that lists names down the side, in the order given. */
export function namesAxis(names: string[], field = "name"): Chart {
  return {
    field,
    type: "nominal",
    scale: { domain: names },
    axis: { title: null, ticks: false, domain: false, labelPadding: 8 },
  };
}

/** Words an estimate and its interval for a tooltip. */
export function estimateText(value: number, low: number, high: number, format: (value: number) => string): string {
  return low === high ? format(value) : `${format(value)} (${format(low)} to ${format(high)})`;
}

/** Makes a chart with a dot for each name's estimate, and a line for its interval. */
export function intervalChart(
  rows: { name: string; value: number; low: number; high: number; tooltip?: string }[],
  x: Chart,
  width: number,
): Chart {
  const y = namesAxis(rows.map(({ name }) => name));
  return {
    width,
    height: { step: 26 },
    data: { values: rows },
    layer: [
      {
        mark: { type: "rule", strokeWidth: 3, color: COLOURS.blue, opacity: 0.75 },
        encoding: { y, x: { ...x, field: "low" }, x2: { field: "high" }, ...TOOLTIP },
      },
      {
        mark: { type: "circle", size: 70, opacity: 1 },
        encoding: { y: { ...y, axis: { ...(y.axis as Chart), grid: true } }, x: { ...x, field: "value" }, ...TOOLTIP },
      },
    ],
  };
}
