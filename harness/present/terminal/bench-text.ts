import { amount, counted, fixed, microseconds, plusMinus } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { BenchRow, StoredBench } from "../../commands/bench/result.ts";
import { isCaching } from "../../commands/bench/result.ts";
import { type Column, markdownTable, markdownText, type Table, tabulate, terminalTable } from "../table.ts";

const times = (ratio: number | null | undefined) =>
  typeof ratio === "number" ? `${fixed(ratio, ratio < 10 ? 2 : ratio < 100 ? 1 : 0)}×` : "-";

function intervalText(low: number | null, high: number | null): string {
  return low === null || low === high ? "" : `${times(low).slice(0, -1)} to ${times(high).slice(0, -1)}`;
}

function time(
  title: string,
  field: "median_us" | "p99_us" | "mean_us" | "old_mean_us" | "first_pass_us",
): Column<BenchRow> {
  return { title, lowIsBest: true, cell: (row) => microseconds(row[field]), value: (row) => row[field] };
}

export function benchTable({ results, varied, threshold }: StoredBench): Table {
  const isGate = threshold !== null;
  const has = (field: keyof BenchRow) => results.some((row) => row[field] !== null);
  const spread = ({ mean_low_us, mean_high_us, mean_us }: BenchRow) =>
    plusMinus(
      mean_low_us,
      mean_high_us,
      (half) =>
        `${amount(Number(((100 * (half ?? 0)) / (mean_us ?? 1)).toPrecision(2))).replace(/(\.\d*[1-9])0+$/, "$1")}%`,
    );
  return tabulate(results, [
    { title: "strategy", text: true, cell: (row) => row.strategy },
    varied !== null && {
      title: varied,
      cell: (row) => row.case ?? "",
      value: (row) => Number.parseFloat(row.case ?? ""),
    },
    isGate && time("before", "old_mean_us"),
    time(isGate ? "now" : "time/game", "mean_us"),
    !isGate && { title: "", cell: spread },
    !isGate && time("median", "median_us"),
    !isGate && time("p99", "p99_us"),
    (isGate ? has("first_ratio") : has("first_pass_us")) && time("first pass", "first_pass_us"),
    has("ratio") && {
      title: isGate ? "ratio" : "vs fastest",
      lowIsBest: true,
      cell: (row) => times(row.ratio),
      value: (row) => row.ratio,
    },
    has("ratio") && { title: "interval", cell: (row) => intervalText(row.ratio_low, row.ratio_high) },
    isGate &&
      has("old_mean_regret") && {
        title: "old regret",
        lowIsBest: true,
        cell: (row) => amount(row.old_mean_regret),
        value: (row) => row.old_mean_regret,
      },
    has("mean_regret") && {
      title: "regret",
      lowIsBest: true,
      cell: (row) => amount(row.mean_regret),
      value: (row) => row.mean_regret,
    },
    results.some((row) => row.forfeits > 0) && {
      title: "forfeits",
      lowIsBest: true,
      cell: (row) => fixed(row.forfeits),
    },
    isGate && { title: "verdict", text: true, cell: (row) => row.verdict ?? "" },
  ]);
}

function finding(row: BenchRow, { varied, threshold }: StoredBench): string | undefined {
  const name = row.case === null ? row.strategy : `${row.strategy} (${varied} = ${row.case})`;
  const paceOf = (ratio: number | null, low: number | null, high: number | null) =>
    `${times(ratio)} its old time${intervalText(low, high) && ` (99% interval ${intervalText(low, high)})`}`;
  const warm = paceOf(row.ratio, row.ratio_low, row.ratio_high);
  const pace =
    row.first_ratio === null
      ? warm
      : `${paceOf(row.first_ratio, row.first_ratio_low, row.first_ratio_high)} in a first pass, and ${warm} once warm`;
  const allowed = `${amount(100 * (threshold ?? 0))}%`;
  switch (row.verdict) {
    case "slower":
      return `Regression: ${name} takes ${pace}, more than the ${allowed} allowed.`;
    case "weaker":
      return `Regression: ${name} plays worse than before: ${row.problem}. It takes ${pace}.`;
    case "failed":
      return `${name} failed, and was not timed: ${row.problem}.`;
    case "unclear":
      return `Unclear: ${row.problem ? `for ${name}, ${row.problem}` : `${name} takes ${pace}, which may or may not be within ${allowed}; raise --time-limit`}.`;
    case "new":
      return `${name} is not in the baseline, so it was not compared.`;
    case "missing":
      return `${name} is in the baseline, but was not measured now.`;
    default:
      return undefined;
  }
}

/** What a reader must not miss, a sentence each. */
export function benchFindings(bench: StoredBench): string[] {
  const calibrated = [
    ...new Set(bench.results.filter(({ method }) => method === "calibrated").map(({ strategy }) => strategy)),
  ];
  const isClean =
    bench.threshold !== null && bench.passed && !bench.results.some(({ verdict }) => verdict === "unclear");
  return [
    ...bench.results.flatMap((row) => finding(row, bench) ?? []),
    ...bench.results
      .filter(isCaching)
      .map(
        ({ strategy, first_pass_us, mean_us }) =>
          `${strategy} keeps its work from game to game: it takes ${microseconds(first_pass_us)} a game at first, and ${microseconds(mean_us)} on boards that it has seen.`,
      ),
    ...calibrated.map(
      (name) =>
        `${name} is a program, so its code was not saved: its stored time, scaled by a calibration load, is weaker evidence.`,
    ),
    ...(isClean
      ? [
          `No regression: nothing compared is more than ${amount(100 * (bench.threshold ?? 0))}% slower, or plays worse.`,
        ]
      : []),
  ].map(printable);
}

export function benchHeading({ game, boards }: StoredBench): string {
  return printable(`${game}: time per game on ${counted(boards, "board")}`);
}

export function benchText(bench: StoredBench): string {
  return [benchHeading(bench), terminalTable(benchTable(bench)), benchFindings(bench).join("\n")]
    .filter(Boolean)
    .join("\n\n");
}

export function benchMarkdown(bench: StoredBench): string {
  return [markdownTable(benchTable(bench)), ...benchFindings(bench).map(markdownText)].join("\n\n");
}
