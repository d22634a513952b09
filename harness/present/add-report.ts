// What --report adds to a result. The charts are heavy, so they load only if it was asked for.

import { messageOf } from "../../games/input-error.ts";
import type { Given } from "../base/settings.ts";
import { readSettings } from "../base/settings.ts";
import type { BenchResult } from "../commands/bench/result.ts";
import type { Reported } from "../commands/reported.ts";
import type { RunResult } from "../commands/run/result.ts";
import type { TuningHistory } from "../commands/tune/summary.ts";
import type { TuneResult } from "../commands/tune/tune.ts";
import type { Tuning } from "../commands/tune/tuning-folder.ts";
import { OUT_FLAGS } from "../session/flags.ts";
import type { Run } from "../store/progress.ts";
import { isStored } from "../store/progress.ts";

const isAsked = (given: Given) => readSettings(OUT_FLAGS, { report: given.report }).report;

async function attempt(write: () => Promise<string>, onFailure: (error: unknown) => void): Promise<Reported> {
  try {
    return { report: await write() };
  } catch (error) {
    onFailure(error);
    return { report_error: messageOf(error) };
  }
}

export async function addRunReport(
  run: Run,
  result: RunResult,
  given: Given,
  onFailure: (error: unknown) => void,
): Promise<RunResult> {
  if (!isAsked(given) || !isStored(run) || result.status === "interrupted") return result;
  return {
    ...result,
    ...(await attempt(async () => (await import("./report/run-report.ts")).writeRunReport(run), onFailure)),
  };
}

export async function addBenchReport(
  result: BenchResult,
  given: Given,
  onFailure: (error: unknown) => void,
): Promise<BenchResult> {
  const { out } = result;
  if (!isAsked(given) || out === null) return result;
  return {
    ...result,
    ...(await attempt(async () => (await import("./report/bench-report.ts")).writeBenchReport(out, result), onFailure)),
  };
}

export async function addTuningReport(
  { result, tuning, history }: { result: TuneResult; tuning: Tuning; history: TuningHistory },
  given: Given,
  onFailure: (error: unknown) => void,
): Promise<TuneResult> {
  const { out } = result;
  if (!isAsked(given) || out === null || result.status === "interrupted") return result;
  return {
    ...result,
    ...(await attempt(
      async () => (await import("./report/tuning-report.ts")).writeTuningReport(out, tuning, history),
      onFailure,
    )),
  };
}
