// What a reader of a benchmark must not miss, in a sentence each.

import { amount, fixed, microseconds } from "../base/figures.ts";
import type { BenchRow, StoredBench } from "../store/bench-file.ts";
import { isCaching } from "./bench-caching.ts";

export interface BenchFinding {
  /** A `verdict` says why the gate passed or failed. */
  kind: "verdict" | "remark";
  text: string;
}

export function times(ratio: number | null | undefined): string {
  if (typeof ratio !== "number") return "-";
  if (ratio < 10) return `${fixed(ratio, 2)}×`;
  return `${fixed(ratio, ratio < 100 ? 1 : 0)}×`;
}

export function intervalText(low: number | null, high: number | null): string {
  return low === null || low === high ? "" : `${times(low).slice(0, -1)} to ${times(high).slice(0, -1)}`;
}

function ratioText(ratio: number | null, low: number | null, high: number | null): string {
  const interval = intervalText(low, high);
  return `${times(ratio)} its old time${interval && ` (99% interval ${interval})`}`;
}

function paceText(row: BenchRow): string {
  const warm = ratioText(row.ratio, row.ratio_low, row.ratio_high);
  if (row.first_ratio === null) return warm;
  return `${ratioText(row.first_ratio, row.first_ratio_low, row.first_ratio_high)} in a first pass, and ${warm} once warm`;
}

const allowedText = ({ threshold }: StoredBench) => `${amount(100 * (threshold ?? 0))}%`;
const verdict = (text: string): BenchFinding => ({ kind: "verdict", text });
const remark = (text: string): BenchFinding => ({ kind: "remark", text });

function findingOf(row: BenchRow, bench: StoredBench): BenchFinding | undefined {
  const name = row.case === null ? row.strategy : `${row.strategy} (${bench.varied} = ${row.case})`;
  const pace = paceText(row);
  switch (row.verdict) {
    case "slower":
      return verdict(`Regression: ${name} takes ${pace}, more than the ${allowedText(bench)} allowed.`);
    case "weaker":
      return verdict(`Regression: ${name} plays worse than before: ${row.problem}. It takes ${pace}.`);
    case "failed":
      return verdict(`${name} failed, and was not timed: ${row.problem}.`);
    case "unclear":
      if (row.problem) return remark(`Unclear: for ${name}, ${row.problem}.`);
      return remark(
        `Unclear: ${name} takes ${pace}, which may or may not be within ${allowedText(bench)}; raise --time-limit.`,
      );
    case "new":
      return remark(`${name} is not in the baseline, so it was not compared.`);
    case "missing":
      return remark(`${name} is in the baseline, but was not measured now.`);
    default:
      return undefined;
  }
}

function cachingFinding({ strategy, first_pass_us, mean_us }: BenchRow): BenchFinding {
  const pace = `${microseconds(first_pass_us)} a game at first, and ${microseconds(mean_us)} on boards that it has seen`;
  return remark(`${strategy} keeps its work from game to game: it takes ${pace}.`);
}

function calibrationFinding(name: string): BenchFinding {
  return remark(
    `${name} is a program, so its code was not saved: its stored time, scaled by a calibration load, is weaker evidence.`,
  );
}

export function benchFindings(bench: StoredBench): BenchFinding[] {
  const { results, threshold, passed } = bench;
  const calibrated = new Set(results.filter(({ method }) => method === "calibrated").map(({ strategy }) => strategy));
  const findings = [
    ...results.flatMap((row) => findingOf(row, bench) ?? []),
    ...results.filter(isCaching).map(cachingFinding),
    ...[...calibrated].map(calibrationFinding),
  ];
  if (threshold !== null && passed && !results.some((row) => row.verdict === "unclear")) {
    findings.push(
      verdict(`No regression: nothing compared is more than ${allowedText(bench)} slower, or plays worse.`),
    );
  }
  return findings;
}
