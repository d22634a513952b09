import { join } from "node:path";
import type { Assets } from "../../base/assets.ts";
import { resultsOf } from "../../results/tournament-results.ts";
import { checkSentence, UNCHECKED_TUNING } from "../../results/tuning/check-sentence.ts";
import { TuningHistory } from "../../results/tuning/history.ts";
import { BENCH_FORMAT, benchSchema } from "../../store/bench-file.ts";
import { BENCH_FILE, CHECK_FOLDER } from "../../store/file-names.ts";
import { holds } from "../../store/folder.ts";
import { readRunOrLeague } from "../../store/read-league.ts";
import { readRun } from "../../store/read-run.ts";
import { readStored } from "../../store/read-stored.ts";
import { readTuning } from "../../store/tuning-folder.ts";
import { writeBenchReport } from "./bench-report.ts";
import { writeLeagueReport } from "./league-report.ts";
import { writeRunReport } from "./run-report.ts";
import { writeTuningReport } from "./tuning-report.ts";

async function reportOnTuning(folder: string, assets: Assets): Promise<string> {
  const tuning = readTuning(folder);
  const history = TuningHistory.of(tuning);
  if (tuning.manifest.status !== "finished") {
    return writeTuningReport(folder, tuning, history, { headline: UNCHECKED_TUNING, check: null });
  }
  const results = resultsOf(await readRun(join(folder, CHECK_FOLDER), assets), true);
  const outcome = { headline: checkSentence(results), check: results.comparison?.figures ?? null };
  return writeTuningReport(folder, tuning, history, outcome);
}

/** Writes the report of a folder from `run`, `compare`, `tune`, `bench` or `league`, and returns its path. */
export async function writeReport(folder: string, assets: Assets): Promise<string> {
  if (holds(folder, "tuning")) return reportOnTuning(folder, assets);
  if (holds(folder, "bench"))
    return writeBenchReport(folder, readStored(join(folder, BENCH_FILE), benchSchema, BENCH_FORMAT));
  const stored = await readRunOrLeague(folder, assets);
  return stored.kind === "league" ? writeLeagueReport(stored) : writeRunReport(stored);
}
