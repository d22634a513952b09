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
import { COLOURS, figure } from "./chart.ts";
import type { Content } from "./html.ts";
import { html, reproduction, section, sortableGrid, writePage } from "./html.ts";

/** A curve is drawn through about this many points. */
const CURVE_POINTS = 50;

function valueAxis({ name, values, positions, isLog }: Parameter, field: string, across: number): Chart {
  const title = printable(name);
  if (!positions)
    return { field, type: "nominal", scale: { domain: values.map(printable) }, axis: { title, labelAngle: 0 } };
  const scale = {
    type: isLog ? "log" : "linear",
    domain: [values[0], values.at(-1)].map(Number),
    nice: false,
    zero: false,
  };
  return { field, type: "quantitative", scale, axis: { title, tickCount: across / 60, labelOverlap: true } };
}

const valueIn = ({ values, positions }: Parameter, place: number) =>
  positions ? Number(values[place]) : printable(values[place]);

function pathChart(parameter: Parameter, option: number, { path }: TuningHistory, { width }: Size): Chart {
  return {
    width: width + 60,
    height: 110,
    data: { values: path.map(({ games, point }) => ({ games, value: valueIn(parameter, point[option]) })) },
    mark: { type: "line", point: true, interpolate: "step-after" },
    encoding: {
      x: { field: "games", type: "quantitative", axis: { title: "games", tickCount: width / 80 } },
      y: valueAxis(parameter, "value", 240),
    },
  };
}

function strengthChart(
  parameter: Parameter,
  { curve }: OptionFinding,
  [factor, unit]: [number, string],
  { width }: Size,
): Chart {
  const step = Math.ceil(curve.length / CURVE_POINTS);
  const values = curve
    .filter(({ error }, i) => i % step === 0 || error === 0)
    .map(({ place, gain, error }) => ({
      value: valueIn(parameter, place),
      gain: factor * gain,
      low: factor * (gain - 2 * error),
      high: factor * (gain + 2 * error),
    }));
  const y = { type: "quantitative", axis: { title: `${printable(unit)} against the best`, tickCount: 4 } };
  return {
    width: width + 60,
    height: 170,
    data: { values },
    encoding: { x: valueAxis(parameter, "value", width) },
    layer: [
      {
        mark: { type: parameter.positions ? "area" : "rule", color: COLOURS.blue, opacity: 0.3 },
        encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
      },
      { mark: parameter.positions ? "line" : { type: "circle", size: 70 }, encoding: { y: { ...y, field: "gain" } } },
    ],
  };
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
