import { counted, microseconds } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { commandLine } from "../../base/shell.ts";
import { machineText } from "../../base/version.ts";
import { type BenchFinding, benchFindings } from "../../results/bench-findings.ts";
import type { StoredBench } from "../../store/bench-file.ts";
import { benchGrid, benchHeading } from "../terminal/bench-text.ts";
import { causeBlocks, type Form } from "../terminal/causes-text.ts";
import { gateChart, growthChart, type Timed, timesChart } from "./bench-charts.ts";
import { historySections } from "./bench-history.ts";
import { figure } from "./chart.ts";
import { type Content, html, type Markup, reproduction, section, sortableGrid, writePage } from "./html.ts";
import { outcomeBadge, verdictBadge } from "./outcome-badge.ts";

function historyHeadline(timed: Timed[]): string {
  // A version has one row for each set of boards.
  const countVersions = (rows: Timed[]) => new Set(rows.map(({ strategy }) => strategy)).size;
  const steps = timed.filter(({ time_step, regret_step }) => time_step ?? regret_step);
  const history = `This history of ${counted(countVersions(timed), "version")}`;
  return `${history} has ${counted(countVersions(steps), "step")} beyond the noise.`;
}

/** Names the fastest entrant on the last set of boards. */
function speedHeadline(timed: Timed[], varied: string | null): string {
  const last = timed.filter((row) => row.case === timed[timed.length - 1].case);
  const fastest = last.reduce((best, row) => (row.mean_us < best.mean_us ? row : best));
  const boards = fastest.case === null ? "" : ` with ${varied} = ${fastest.case}`;
  const pace = `${microseconds(fastest.mean_us)} a game${boards}`;
  return last.length > 1 ? `${fastest.strategy} is the fastest, at ${pace}.` : `${fastest.strategy} takes ${pace}.`;
}

function headline({ threshold, varied }: StoredBench, timed: Timed[], findings: BenchFinding[]): string {
  // A gate's first finding is its verdict.
  if (threshold !== null || timed.length === 0) return findings[0].text;
  const isHistory = timed.some(({ step_ratio }) => step_ratio !== null);
  return isHistory ? historyHeadline(timed) : speedHeadline(timed, varied);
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

const timeNote = (isCold: boolean) => (isCold ? "In the first pass." : "The mean, with its 95% interval.");

async function timesSection(timed: Timed[], varied: string | null, isCold: boolean): Promise<Markup> {
  if (varied === null) {
    return section("Time per game", timeNote(isCold), await figure("Time per game", (size) => timesChart(timed, size)));
  }
  return section(
    "How cost grows",
    `The mean time per game on each set of boards${isCold ? ", in the first pass" : ""}.`,
    await figure("Time per game by set of boards", (size) => growthChart(timed, varied, size)),
  );
}

export async function writeBenchReport(folder: string, bench: StoredBench): Promise<string> {
  const { results, varied, threshold } = bench;
  // A bot that keeps its work from game to game would look too fast once warm, so the charts then show the first pass.
  const isCold = results.some(({ keeps_work }) => keeps_work);
  const shown = results.map((row) =>
    isCold ? { ...row, mean_us: row.first_pass_us, mean_low_us: null, mean_high_us: null } : row,
  );
  const timed = shown.filter((row): row is Timed => Boolean(row.mean_us));
  const gated = threshold === null ? [] : results.filter(({ ratio }) => ratio !== null);
  const findings = benchFindings(bench);
  const title = headline(bench, timed, findings);
  const history = await historySections(shown, varied, timeNote(isCold));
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
    timed.length > 0 && !isAllHistory && (await timesSection(timed, varied, isCold)),
    reproduction(commandLine("bench", bench.request), [machineText(bench.machine)]),
  ];
  return writePage(folder, benchHeading(bench), printable(title), body);
}
