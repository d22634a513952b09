// The part of a benchmark's report that follows a bot from commit to commit.

import { amount, fixed, microseconds } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { BenchRow } from "../../store/bench-file.ts";
import { type Chart, estimateText, figure, type Size } from "./chart.ts";
import { type HistoryPoint, historyChart, STEP_MARKS } from "./history-chart.ts";
import { type Content, html, section } from "./html.ts";

type Committed = BenchRow & { commit: string };

const TIME_STEPS = { slower: "worse", faster: "better" } as const;
const TIME_UNITS = [
  { name: "s", us: 1e6 },
  { name: "ms", us: 1e3 },
];

const shortCommit = ({ commit }: Committed) => printable(commit.slice(0, 7));

/** One commit may have several rows, such as one for each option of a sweep, and each needs a place on the axis. */
function pointNames(rows: Committed[], { namer }: Size): string[] {
  if (new Set(rows.map(shortCommit)).size === rows.length) return rows.map(shortCommit);
  const labels = rows.map(({ strategy }) => strategy);
  return labels.map(namer(labels));
}

function tooltipOf(row: Committed, measured: string): string {
  const name = printable(row.subject ?? row.strategy);
  return `${shortCommit(row)} ${name}: ${measured}`;
}

function timeText({ mean_us, mean_low_us, mean_high_us }: Committed): string {
  if (mean_us === null) return "not timed";
  return estimateText(mean_us, Math.max(mean_low_us ?? mean_us, 0), mean_high_us ?? mean_us, microseconds);
}

function timeChart(rows: Committed[], size: Size): Chart {
  const longest = Math.max(...rows.map(({ mean_us }) => mean_us ?? 0));
  const unit = TIME_UNITS.find(({ us }) => longest >= us) ?? { name: "µs", us: 1 };
  const inUnit = (us: number | null) => (us === null ? null : Math.max(us, 0) / unit.us);
  const names = pointNames(rows, size);
  const points = rows.map(
    (row, i): HistoryPoint => ({
      name: names[i],
      value: inUnit(row.mean_us),
      low: inUnit(row.mean_low_us),
      high: inUnit(row.mean_high_us),
      step: row.time_step && TIME_STEPS[row.time_step],
      tooltip: tooltipOf(row, timeText(row)),
    }),
  );
  return historyChart(points, `time per game (${unit.name})`, size);
}

function regretChart(rows: Committed[], size: Size): Chart {
  const names = pointNames(rows, size);
  const points = rows.map((row, i) => ({
    name: names[i],
    value: row.mean_regret,
    step: row.regret_step,
    tooltip: tooltipOf(row, `regret ${amount(row.mean_regret)}`),
  }));
  return historyChart(points, "regret per game", size);
}

function stepItem(row: Committed): Content {
  const changes: string[] = [];
  if (row.time_step) {
    const ratio = row.step_ratio === null ? "" : `, at ${fixed(row.step_ratio, 2)}× the time of the commit before`;
    changes.push(`It is ${row.time_step}${ratio}.`);
  }
  if (row.regret_step) changes.push(`It plays ${row.regret_step}, with a regret of ${amount(row.mean_regret)}.`);
  const subject = printable(row.subject ?? "");
  return html`<li><code>${shortCommit(row)}</code> <strong>${subject}</strong><br>${changes.join(" ")}</li>`;
}

async function sectionsOfCase(rows: Committed[], suffix: string, timeNote: string): Promise<Content> {
  const steps = rows.filter(({ time_step, regret_step }) => time_step || regret_step);
  return [
    rows.some(({ mean_us }) => mean_us !== null) &&
      section(
        `Time by commit${suffix}`,
        `${timeNote} ${STEP_MARKS}`,
        await figure("Time by commit", (size) => timeChart(rows, size)),
      ),
    rows.some(({ mean_regret }) => mean_regret !== null) &&
      section(
        `Regret by commit${suffix}`,
        `The mean on the same boards, where less is better. ${STEP_MARKS}`,
        await figure("Regret by commit", (size) => regretChart(rows, size)),
      ),
    section(
      `Steps${suffix}`,
      steps.length > 0 ? "" : "No commit differs from the one before by more than the noise.",
      steps.length > 0 && html`<ul class="steps">${steps.map(stepItem)}</ul>`,
    ),
  ];
}

/** The rows are in the order of history. Each set of boards with two commits or more gets charts of its own. */
export async function historySections(rows: BenchRow[], varied: string | null, timeNote: string): Promise<Content[]> {
  const committed = rows.filter((row): row is Committed => row.commit !== null);
  const sections: Content[] = [];
  for (const value of new Set(committed.map((row) => row.case))) {
    const ofCase = committed.filter((row) => row.case === value);
    if (ofCase.length < 2) continue;
    sections.push(await sectionsOfCase(ofCase, value === null ? "" : `, with ${varied} = ${value}`, timeNote));
  }
  return sections;
}
