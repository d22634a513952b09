import { amount, counted, fixed, microseconds, plusMinus, times } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { benchFindings, intervalText } from "../../results/bench-findings.ts";
import type { BenchRow, StoredBench } from "../../store/bench-file.ts";
import { type Column, figureColumn, type Grid, gridOf } from "../grid.ts";
import { AS_MARKDOWN, causeBlocks, FOR_TERMINAL, type Form } from "./causes-text.ts";

function time(
  title: string,
  field: "median_us" | "p99_us" | "mean_us" | "old_mean_us" | "first_pass_us",
): Column<BenchRow> {
  return figureColumn(title, (row) => row[field], microseconds, "lowest");
}

/** Gives half the width of the mean's interval, in percent of the mean, to two significant digits. */
function spreadText({ mean_low_us, mean_high_us, mean_us }: BenchRow): string {
  return plusMinus(mean_low_us, mean_high_us, (half) => {
    const percentage = (100 * (half ?? 0)) / (mean_us ?? 1);
    return `${percentage.toLocaleString("en", { maximumSignificantDigits: 2 })}%`;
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
    has("ratio") && figureColumn(isGate ? "ratio" : "vs fastest", (row) => row.ratio, times, "lowest"),
    has("ratio") && { title: "interval", cell: (row) => intervalText(row.ratio_low, row.ratio_high) },
    isGate && has("old_mean_regret") && figureColumn("old regret", (row) => row.old_mean_regret, amount, "lowest"),
    has("mean_regret") && figureColumn("regret", (row) => row.mean_regret, amount, "lowest"),
    results.some((row) => row.forfeits > 0) && figureColumn("forfeits", (row) => row.forfeits, fixed, "lowest"),
    has("step_ratio") && figureColumn("step", (row) => row.step_ratio, times),
    isGate && { title: "verdict", text: true, cell: (row) => row.verdict ?? "" },
  ]);
}

export function benchHeading({ game, boards }: StoredBench): string {
  return printable(`${game}: time per game on ${counted(boards, "board")}`);
}

function blocksOf(bench: StoredBench, form: Form): string[] {
  const findings = benchFindings(bench);
  const verdicts = findings.filter(({ kind }) => kind === "verdict");
  const details = findings.filter(({ kind }) => kind !== "verdict");
  return [
    ...verdicts.map(({ text }) => form.sentence(text)),
    form.sentence(benchHeading(bench)),
    form.grid(benchGrid(bench)),
    ...details.map(({ text }) => form.sentence(text)),
    ...bench.results.flatMap((row) => causeBlocks(row.strategy, row, form)),
  ];
}

export const benchText = (bench: StoredBench) => blocksOf(bench, FOR_TERMINAL).join("\n\n");
export const benchMarkdown = (bench: StoredBench) => blocksOf(bench, AS_MARKDOWN).join("\n\n");
