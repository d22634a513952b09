import { existsSync } from "node:fs";
import { join } from "node:path";
import { BENCH_FORMAT, benchSchema } from "../../commands/bench/result.ts";
import { BENCH_FILE, TUNING_FILE } from "../../store/out-folder.ts";
import { isLeagueRun } from "../../store/read-league.ts";
import { withRun } from "../../store/read-run.ts";
import { readStored } from "../../store/read-stored.ts";
import { writeBenchReport } from "./bench-report.ts";
import { writeLeagueReport } from "./league-report.ts";
import { writeRunReport } from "./run-report.ts";
import { writeTuningReport } from "./tuning-report.ts";

/** For a folder written by `run`, `compare`, `tune`, `bench` or `league`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  if (existsSync(join(folder, TUNING_FILE))) return writeTuningReport(folder);
  const bench = join(folder, BENCH_FILE);
  return existsSync(bench)
    ? writeBenchReport(folder, readStored(bench, benchSchema, BENCH_FORMAT))
    : withRun(folder, (run) => (isLeagueRun(run) ? writeLeagueReport(run) : writeRunReport(run)));
}
