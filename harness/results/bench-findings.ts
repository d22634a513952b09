// What a reader of a benchmark must not miss, in a sentence each.

import { amount, listed, microseconds, times } from "../base/figures.ts";
import type { BenchRow, StoredBench } from "../store/bench-file.ts";
import type { Outcome } from "./outcome.ts";

export interface BenchFinding {
  /** A `verdict` says whether the gate passed, and a `check` what one of its checks did and found. */
  kind: "verdict" | "check" | "remark";
  text: string;
  /** How the gate, or this check of it, came out. A gate that is undecided does not pass. */
  outcome?: Outcome;
}

function outcomeOf(verdict: BenchRow["verdict"]): Outcome {
  if (verdict === "ok") return "passed";
  return verdict === "unclear" ? "undecided" : "failed";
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

const labelsWith = (rows: BenchRow[], wanted: BenchRow["verdict"]) => [
  ...new Set(rows.filter(({ verdict }) => verdict === wanted).map(({ strategy }) => strategy)),
];

/** One label has gone and another has come, so a bot may have escaped its check by a new name. */
export const looksRenamed = (rows: BenchRow[]) =>
  labelsWith(rows, "new").length > 0 && labelsWith(rows, "missing").length > 0;

const percentOf = (share: number | null) => `${amount(100 * (share ?? 0))}%`;
const nameOf = (row: BenchRow, { varied }: StoredBench) =>
  row.case === null ? row.strategy : `${row.strategy} (${varied} = ${row.case})`;

function failuresOf(row: BenchRow, bench: StoredBench): string[] {
  const name = nameOf(row, bench);
  const has = (verdict: BenchRow["verdict"]) => [row.verdict, row.speed, row.strength].includes(verdict);
  const failures: string[] = [];
  if (has("weaker")) failures.push(`${name} plays worse than before`);
  if (has("slower")) failures.push(`${name} is slower`);
  if (has("unclear")) failures.push(`the timing of ${name} was too noisy to rule out a slowdown`);
  if (has("failed")) failures.push(`${name} could not be checked`);
  return failures;
}

function verdictText(bench: StoredBench): string {
  const { results, passed, against } = bench;
  if (!passed) {
    const failures = results.flatMap((row) => failuresOf(row, bench));
    if (looksRenamed(results))
      failures.push(`${listed(labelsWith(results, "new"))} may have been renamed, and was compared with nothing`);
    return `Failed: ${failures.join("; ")}.`;
  }
  const ruledOut: string[] = [];
  if (results.some(({ ratio }) => ratio !== null)) ruledOut.push("slower");
  if (results.some(({ strength }) => strength)) ruledOut.push("weaker");
  const before = against ? `at ${against.hash.slice(0, 7)}` : "the baseline";
  return `Passed: nothing that was compared is ${ruledOut.join(" or ") || "worse"} than ${before}.`;
}

function speedText(row: BenchRow, { threshold }: StoredBench): string {
  const pace = `it takes ${paceText(row)}`;
  const speed = row.speed ?? row.verdict;
  if (speed === "slower") return `${pace}, more than the ${percentOf(threshold)} allowed.`;
  if (speed === "unclear") return `${pace}. Try a quieter machine, or a longer --time-limit.`;
  const highest = Math.max(row.ratio_high ?? 0, row.first_ratio_high ?? 0);
  if (highest <= 1 + (threshold ?? 0)) return `${pace}, within the ${percentOf(threshold)} allowed.`;
  return `${pace}. That rules out a slowdown of ${percentOf(2 * (threshold ?? 0))}, though not one of ${percentOf(threshold)}.`;
}

function checksOf(row: BenchRow, bench: StoredBench): BenchFinding[] {
  const name = nameOf(row, bench);
  const strength = row.strength_detail ?? (row.verdict === "weaker" ? row.problem : null);
  const checks: BenchFinding[] = [];
  const add = (text: string, verdict: BenchRow["verdict"]) =>
    checks.push({ kind: "check", text, outcome: outcomeOf(verdict) });
  if (row.problem !== null && row.problem !== strength) add(`${name} was not timed: ${row.problem}.`, "failed");
  if (bench.threshold !== null && row.ratio !== null)
    add(`Speed of ${name}: ${speedText(row, bench)}`, row.speed ?? row.verdict);
  if (strength !== null) add(`Strength of ${name}: ${strength}.`, row.strength ?? row.verdict);
  return checks;
}

function gateVerdict(bench: StoredBench, checks: BenchFinding[]): BenchFinding {
  const finding = { kind: "verdict", text: verdictText(bench) } as const;
  if (bench.passed) return { ...finding, outcome: "passed" };
  const outcomes = checks.map(({ outcome }) => outcome);
  const isOnlyNoise = outcomes.includes("undecided") && !outcomes.includes("failed") && !looksRenamed(bench.results);
  return { ...finding, outcome: isOnlyNoise ? "undecided" : "failed" };
}

function stepsOf({ strategy, subject, step_ratio, time_step, regret_step }: BenchRow): string[] {
  const changes: string[] = [];
  if (time_step) changes.push(`takes ${times(step_ratio)} the time`);
  if (regret_step) changes.push(`plays ${regret_step}`);
  return changes.length > 0 ? [`Against the commit before, ${strategy} ${changes.join(" and ")}: ${subject}`] : [];
}

function remarksOf(row: BenchRow, bench: StoredBench): string[] {
  const name = nameOf(row, bench);
  const remarks = stepsOf(row);
  if (row.verdict === "new") {
    const advice = looksRenamed(bench.results)
      ? ` Give it its old label, as in ${labelsWith(bench.results, "missing")[0]}=SPEC.`
      : "";
    remarks.push(`${name} is not in the baseline, so it was not compared.${advice}`);
  }
  if (row.verdict === "missing") remarks.push(`${name} is in the baseline, but was not measured now.`);
  if (row.keeps_work) {
    const pace = `${microseconds(row.first_pass_us)} a game at first, and ${microseconds(row.mean_us)} on boards that it has seen`;
    remarks.push(`${name} keeps its work from game to game: it takes ${pace}.`);
  }
  if (row.method === "calibrated") {
    remarks.push(
      `${name} is a command, so the baseline has only its figures, which are weaker evidence. --against git: runs the old code.`,
    );
  }
  return remarks;
}

/** A gate's verdict comes first. */
export function benchFindings(bench: StoredBench): BenchFinding[] {
  const { results, threshold } = bench;
  const checks = results.flatMap((row) => checksOf(row, bench));
  const verdicts = threshold === null ? [] : [gateVerdict(bench, checks)];
  const remarks = results.flatMap((row) => remarksOf(row, bench));
  const isHistory = results.some(({ step_ratio }) => step_ratio !== null);
  if (isHistory && results.flatMap(stepsOf).length === 0) {
    remarks.push("No step from one commit to the next is beyond the noise.");
  }
  return [...verdicts, ...checks, ...remarks.map((text): BenchFinding => ({ kind: "remark", text }))];
}
