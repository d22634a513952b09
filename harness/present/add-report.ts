// What --report adds to a result. The charts are heavy, so they load only if a report was asked for.

import { messageOf } from "../../games/input-error.ts";
import type { BenchResult } from "../commands/bench/bench.ts";
import type { RateOutcome } from "../commands/rate.ts";
import type { ReportOutcome } from "../commands/report-outcome.ts";
import type { RunOutcome, RunResult } from "../commands/run/run-result.ts";
import type { TuneOutcome, TuneResult } from "../commands/tune/tune.ts";
import { isStored } from "../store/run-folder.ts";

/** A report that fails must not take the result with it, so its error goes here. */
type OnFailure = (error: unknown) => void;

async function attempt(write: () => Promise<string>, onFailure: OnFailure): Promise<ReportOutcome> {
  try {
    return { report: await write() };
  } catch (error) {
    onFailure(error);
    return { report_error: messageOf(error) };
  }
}

export async function addRunReport({ run, result }: RunOutcome, onFailure: OnFailure): Promise<RunResult> {
  if (!isStored(run) || result.status === "interrupted") return result;
  const write = async () => (await import("./report/run-report.ts")).writeRunReport(run);
  return { ...result, ...(await attempt(write, onFailure)) };
}

export async function addBenchReport(result: BenchResult, onFailure: OnFailure): Promise<BenchResult> {
  const { out } = result;
  if (out === null) return result;
  const write = async () => (await import("./report/bench-report.ts")).writeBenchReport(out, result);
  return { ...result, ...(await attempt(write, onFailure)) };
}

export async function addTuningReport(
  { result, tuning, history }: TuneOutcome,
  onFailure: OnFailure,
): Promise<TuneResult> {
  const { out } = result;
  if (out === null || result.status === "interrupted") return result;
  const write = async () => (await import("./report/tuning-report.ts")).writeTuningReport(out, tuning, history, result);
  return { ...result, ...(await attempt(write, onFailure)) };
}

export async function addRateReport(outcome: RateOutcome, onFailure: OnFailure): Promise<RateOutcome> {
  const { out, wantsReport } = outcome.request;
  if (out === undefined || !wantsReport) return outcome;
  const write = async () => (await import("./report/rate-report.ts")).writeRateReport(out, outcome);
  return { ...outcome, ...(await attempt(write, onFailure)) };
}
