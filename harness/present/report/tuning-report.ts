import { amount, counted, signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { commandLine, pasteable, shellWord } from "../../base/shell.ts";
import type { Comparison } from "../../results/comparison.ts";
import { hasLost } from "../../results/tuning/check-sentence.ts";
import type { TuningHistory } from "../../results/tuning/history.ts";
import { summaryOf } from "../../results/tuning/summary.ts";
import { optionsAt, optionsBefore } from "../../session/parameters.ts";
import { parseSpec, withOptions } from "../../session/spec.ts";
import { ELO_PER_LOGIT } from "../../statistics/ratings.ts";
import type { OptionFinding } from "../../statistics/tuning/findings.ts";
import { optionFinding } from "../../statistics/tuning/findings.ts";
import type { Parameter, Tuning, TuningManifest } from "../../store/tuning-folder.ts";
import { optionsGrid, tuningHeading } from "../terminal/tune-text.ts";
import type { Chart, Size } from "./chart.ts";
import { COLOURS, estimateText, figure, intervalChart, namesAxis, TOOLTIP } from "./chart.ts";
import type { Content } from "./html.ts";
import { html, reproduction, section, sortableGrid, writePage } from "./html.ts";
import { verdictBadge } from "./outcome-badge.ts";

/** A curve is drawn through about this many points. */
const CURVE_POINTS = 50;

function rangeAxis({ name, values, isLog }: Parameter, across: number): Chart {
  const domain = [values[0], values.at(-1)].map(Number);
  // A logarithmic scale has no zero to leave out, and Vega warns if it is told to.
  const scale = isLog ? { type: "log", domain, nice: false } : { domain, nice: false, zero: false };
  const axis = { title: printable(name), tickCount: across / 60, labelOverlap: true, labelSeparation: 6 };
  return { field: "value", type: "quantitative", scale, axis };
}

/** Finds where a value stands on an axis: at its number, or for a list option at its name. */
function placer({ values, positions }: Parameter, { namer }: Size): (place: number) => number | string {
  if (positions) return (place) => Number(values[place]);
  const name = namer(values);
  return (place) => name(values[place]);
}

const settingText = ({ name, values }: Parameter, place: number) => printable(`${name}=${values[place]}`);

function pathChart(parameter: Parameter, option: number, { path }: TuningHistory, size: Size): Chart {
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

function strengthChart(
  parameter: Parameter,
  { curve }: OptionFinding,
  [factor, unit]: [number, string],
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

function checkVerdict(check: Comparison | null): Content {
  if (!check) return verdictBadge("undecided", "Unchecked");
  if (check.verdict === "stronger" || check.verdict === "barely-stronger") return verdictBadge("passed", "Gained");
  if (hasLost(check)) return verdictBadge("failed", "Lost");
  return check.verdict === "not-stronger" ? verdictBadge("failed", "No gain") : verdictBadge("undecided");
}

function unitOf({ rankBy, request, unit }: TuningManifest, { tuner }: TuningHistory): [factor: number, unit: string] {
  if (rankBy !== "wins") return [tuner.scale, unit];
  return request.against.length > 0 ? [50, "% of the points"] : [ELO_PER_LOGIT, "Elo"];
}

export async function writeTuningReport(
  folder: string,
  tuning: Tuning,
  history: TuningHistory,
  { headline, check }: { headline: string; check: Comparison | null },
): Promise<string> {
  const { manifest } = tuning;
  const { request, parameters, best = history.tuner.best } = manifest;
  const summary = summaryOf(tuning, history);
  const advised = check && hasLost(check) ? optionsBefore(parameters) : optionsAt(parameters, best);
  const tuned = withOptions(parseSpec(request.bot)[0], advised);
  const body: Content[] = [
    checkVerdict(check),
    summary.notes.map(({ text }) => html`<p class="warning">${text}</p>`),
    section("Options", "About as good: the values that the games cannot tell from the best.", [
      sortableGrid("Options", optionsGrid(summary.options, check)),
      html`<pre class="command">${pasteable(shellWord(tuned.text))}</pre>`,
    ]),
  ];
  for (const [option, parameter] of parameters.entries()) {
    const finding = optionFinding(history.tuner, option, parameter.positions !== undefined, best);
    body.push(
      section(
        parameter.name,
        "Strength while the other options stay at their best, with two standard errors; and the best value as the games came in.",
        [
          await figure(`Strength against ${parameter.name}`, (size) =>
            strengthChart(parameter, finding, unitOf(manifest, history), size),
          ),
          await figure(`The path of ${parameter.name}`, (size) => pathChart(parameter, option, history, size)),
        ],
      ),
    );
  }
  const repeated = (flag: string, values: string[]) => values.flatMap((value) => [flag, value]);
  const entrants = [
    request.bot,
    ...repeated("--param", request.params),
    ...repeated("--against", request.against),
    ...repeated("--from", request.starts),
  ];
  body.push(reproduction(commandLine("tune", { entrants, settings: request.settings }), []));
  return writePage(folder, tuningHeading(manifest, summary.games), printable(headline), body);
}
