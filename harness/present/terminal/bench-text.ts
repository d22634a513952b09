import { amount, counted, fixed, microseconds, plusMinus, times } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { benchFindings, intervalText } from "../../results/bench-findings.ts";
import type { BenchRow, StoredBench } from "../../store/bench-file.ts";
import { type Column, type Grid, gridOf } from "../grid.ts";
import { AS_MARKDOWN, causeBlocks, FOR_TERMINAL, type Form } from "./causes-text.ts";

function time(
  title: string,
  field: "median_us" | "p99_us" | "mean_us" | "old_mean_us" | "first_pass_us",
): Column<BenchRow> {
  return { title, lowIsBest: true, cell: (row) => microseconds(row[field]), value: (row) => row[field] };
}

/** Half the interval of the mean, as a percentage of it with two digits. */
function spreadText({ mean_low_us, mean_high_us, mean_us }: BenchRow): string {
  return plusMinus(mean_low_us, mean_high_us, (half) => {
    const share = Number(((100 * (half ?? 0)) / (mean_us ?? 1)).toPrecision(2));
    return `${amount(share).replace(/(\.\d*[1-9])0+$/, "$1")}%`;
  });
}

export function benchGrid({ results, varied, threshold }: StoredBench): Grid {
  const isGate = threshold !== null;
  const has = (field: keyof BenchRow) => results.some((row) => row[field] !== null);
  return gridOf(results, [
    { title: "strategy", text: true, cell: (row) => row.strategy },
    varied !== null && {
      title: varied,
      meaning: "The value of the option that chose the boards.",
      cell: (row) => row.case ?? "",
      value: (row) => Number.parseFloat(row.case ?? ""),
    },
    isGate && has("mean_us") && time("before", "old_mean_us"),
    (!isGate || has("mean_us")) && time(isGate ? "now" : "time/game", "mean_us"),
    !isGate && { title: "", cell: spreadText },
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
    has("step_ratio") && { title: "step", cell: (row) => times(row.step_ratio), value: (row) => row.step_ratio },
    isGate && { title: "verdict", text: true, cell: (row) => row.verdict ?? "" },
  ]);
}

export function benchHeading({ game, boards }: StoredBench): string {
  return printable(`${game}: time per game on ${counted(boards, "board")}`);
}

function blocksOf(bench: StoredBench, form: Form): string[] {
  const findings = benchFindings(bench);
  const sentences = (isVerdict: boolean) =>
    findings.filter(({ kind }) => (kind === "verdict") === isVerdict).map(({ text }) => form.sentence(text));
  return [
    ...sentences(true),
    form.sentence(benchHeading(bench)),
    form.grid(benchGrid(bench)),
    ...sentences(false),
    ...bench.results.flatMap((row) => causeBlocks(row.strategy, row, form)),
  ];
}

export const benchText = (bench: StoredBench) => blocksOf(bench, FOR_TERMINAL).join("\n\n");
export const benchMarkdown = (bench: StoredBench) => blocksOf(bench, AS_MARKDOWN).join("\n\n");
