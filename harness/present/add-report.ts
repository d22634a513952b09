// What --report adds to a result. The charts are heavy, so they load only if it was asked for.

import type { Given } from "../base/settings.ts";
import { readSettings } from "../base/settings.ts";
import type { BenchResult } from "../commands/bench/result.ts";
import type { RunResult } from "../commands/run/result.ts";
import { OUT_FLAGS } from "../session/flags.ts";
import type { Run } from "../store/progress.ts";
import { isStored } from "../store/progress.ts";

const isAsked = (given: Given) => readSettings(OUT_FLAGS, { report: given.report }).report;

export async function addRunReport(run: Run, result: RunResult, given: Given): Promise<RunResult> {
  if (!isAsked(given) || !isStored(run) || result.status === "interrupted") return result;
  return { ...result, report: await (await import("./report/run-report.ts")).writeRunReport(run) };
}

export async function addBenchReport(result: BenchResult, given: Given): Promise<BenchResult> {
  if (!isAsked(given) || result.out === null) return result;
  return { ...result, report: await (await import("./report/bench-report.ts")).writeBenchReport(result.out, result) };
}
