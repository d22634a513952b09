import { counted, microseconds, times } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { commandLine } from "../../base/shell.ts";
import { machineText } from "../../base/version.ts";
import { type BenchFinding, benchFindings } from "../../results/bench-findings.ts";
import type { BenchRow, StoredBench } from "../../store/bench-file.ts";
import { benchGrid, benchHeading } from "../terminal/bench-text.ts";
import { causeBlocks, type Form } from "../terminal/causes-text.ts";
import { historySections } from "./bench-history.ts";
import { type Chart, COLOURS, estimateText, figure, intervalChart, type Size, TOOLTIP, timeAxis } from "./chart.ts";
import { type Content, html, type Markup, reproduction, section, sortableGrid, writePage } from "./html.ts";
import { outcomeBadge, verdictBadge } from "./outcome-badge.ts";

type Timed = BenchRow & { mean_us: number };

function rowNames(rows: BenchRow[], { namer }: Size): string[] {
  const name = namer([...new Set(rows.map(({ strategy }) => strategy))]);
  return rows.map((row) => name(row.strategy) + (row.case === null ? "" : `, ${row.case}`));
}

const fullName = (row: BenchRow) => printable(row.case === null ? row.strategy : `${row.strategy}, ${row.case}`);

function timeTooltip(row: Timed): string {
  const { mean_us: mean, mean_low_us: low, mean_high_us: high } = row;
  return `${fullName(row)}: ${estimateText(mean, low ?? mean, high ?? mean, microseconds)} a game`;
}

function timesChart(rows: Timed[], size: Size): Chart {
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

const PALETTE = ["#2b8ccc", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a8f98"];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "cross"];

function growthChart(rows: Timed[], varied: string, { width, isNarrow, namer }: Size): Chart {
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

function gateChart(rows: BenchRow[], threshold: number, size: Size): Chart {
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

function headline({ threshold, varied }: StoredBench, timed: Timed[], findings: BenchFinding[]): string {
  if (threshold !== null || timed.length === 0)
    return (findings.find(({ kind }) => kind === "verdict") ?? findings[0]).text;
  if (timed.some(({ step_ratio }) => step_ratio !== null)) {
    const steps = timed.filter(({ time_step, regret_step }) => time_step ?? regret_step);
    return `This history of ${counted(timed.length, "version")} has ${counted(steps.length, "step")} beyond the noise.`;
  }
  const last = timed.filter((row) => row.case === timed[timed.length - 1].case);

  const fastest = last.reduce((best, row) => (row.mean_us < best.mean_us ? row : best));
  const pace = `${microseconds(fastest.mean_us)} a game${fastest.case === null ? "" : ` with ${varied} = ${fastest.case}`}`;
  return last.length > 1 ? `${fastest.strategy} is the fastest, at ${pace}.` : `${fastest.strategy} takes ${pace}.`;
}

/** The headline already has the words of the verdict, so only its badge is added. */
function findingBlock({ kind, text, outcome }: BenchFinding, headline: string): Content {
  if (kind === "verdict" && outcome)
    return verdictBadge(outcome, outcome === "undecided" ? "Undecided, so the gate fails" : undefined);
  if (text === headline) return undefined;
  if (outcome) return html`<p class="check">${outcomeBadge(outcome)} ${printable(text)}</p>`;
  return html`<p class="warning">${printable(text)}</p>`;
}

const AS_HTML: Form<Markup> = {
  sentence: (text) => html`<p>${printable(text)}</p>`,
  grid: (grid) => sortableGrid("Slower functions", grid),
  block: (text) => html`<pre>${printableLines(text)}</pre>`,
};

export async function writeBenchReport(folder: string, bench: StoredBench): Promise<string> {
  const { results, varied, threshold } = bench;
  // Warm times that leave out the thinking are no claim to be fast.
  const isCold = results.some(({ keeps_work }) => keeps_work);
  const shown = results.map((row) =>
    isCold ? { ...row, mean_us: row.first_pass_us, mean_low_us: null, mean_high_us: null } : row,
  );
  const timed = shown.filter((row): row is Timed => Boolean(row.mean_us));
  const gated = threshold === null ? [] : results.filter(({ ratio }) => ratio !== null);
  const findings = benchFindings(bench);
  const title = headline(bench, timed, findings);
  const timeNote = isCold ? "In the first pass." : "The mean, with its 95% interval.";
  const history = await historySections(shown, varied, timeNote);
  const isAllHistory = history.length > 0 && results.every(({ commit }) => commit !== null);
  const body = [
    findings.map((finding) => findingBlock(finding, title)),
    gated.length > 0 &&
      section(
        "Old against new",
        "With 99% intervals. An interval wholly right of the dashed line is a regression.",
        await figure("New time against old", (size) => gateChart(gated, threshold ?? 0, size)),
      ),
    results.flatMap((row) => causeBlocks(row.strategy, row, AS_HTML)),
    history,
    section(
      "Figures",
      "± is a 95% interval. The first pass is in a fresh thread, with nothing cached or compiled. Choose a heading to sort by it.",
      sortableGrid("Figures", benchGrid(bench)),
    ),
    timed.length > 0 &&
      !isAllHistory &&
      (varied === null
        ? section("Time per game", timeNote, await figure("Time per game", (size) => timesChart(timed, size)))
        : section(
            "How cost grows",
            `The mean time per game on each set of boards${isCold ? ", in the first pass" : ""}.`,
            await figure("Time per game by set of boards", (size) => growthChart(timed, varied, size)),
          )),
    reproduction(commandLine("bench", bench.request), [machineText(bench.machine)]),
  ];
  return writePage(folder, benchHeading(bench), printable(title), body);
}
