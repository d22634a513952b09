import { existsSync } from "node:fs";
import { join } from "node:path";
import { BENCH_FORMAT, benchSchema } from "../../commands/bench/result.ts";
import { BENCH_FILE } from "../../store/out-folder.ts";
import { withRun } from "../../store/read-run.ts";
import { readStored } from "../../store/read-stored.ts";
import { writeBenchReport } from "./bench-report.ts";
import { writeRunReport } from "./run-report.ts";

/** For a folder written by `run`, `compare` or `bench`. Returns the report's path. */
export async function writeReport(folder: string): Promise<string> {
  const bench = join(folder, BENCH_FILE);
  return existsSync(bench)
    ? writeBenchReport(folder, readStored(bench, benchSchema, BENCH_FORMAT))
    : withRun(folder, writeRunReport);
}
