import { realpathSync } from "node:fs";
import { InputError } from "../../../games/input-error.ts";
import { isReplacedIn } from "../../store/out-folder.ts";
import { type League, readRunOrLeague } from "../../store/read-league.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import { EXPORT_FLAGS } from "../command-flags.ts";
import { type Input, readFlags } from "../input.ts";
import type { Workspace } from "../workspace.ts";

export type ExportFormat = ReturnType<typeof EXPORT_FLAGS.format.parse>;
export type TableName = ReturnType<typeof EXPORT_FLAGS.table.parse>;

export interface ExportRequest {
  /** The runs and leagues, by their folders as the `run` column names them. */
  runs: Map<string, StoredRun | League>;
  format: ExportFormat;
  table: TableName;
  out: string | undefined;
  force: boolean;
}

/** These formats have one table each. */
const OWN_TABLES: Partial<Record<ExportFormat, TableName>> = {
  moves: "moves",
  jsonl: "games",
  markdown: "leaderboard",
};

function usualFormat(table: TableName | undefined, out: string | undefined): ExportFormat {
  if (out?.toLowerCase().endsWith(".parquet")) return "parquet";
  return table ? "csv" : "moves";
}

export async function readExportRequest(folders: string[], input: Input, workspace: Workspace): Promise<ExportRequest> {
  const { values } = readFlags(EXPORT_FLAGS, input);
  const { out, force, format = usualFormat(values.table, out) } = values;
  const table = OWN_TABLES[format] ?? values.table ?? "games";
  if (values.table !== undefined && values.table !== table) {
    throw new InputError(
      `--format ${format} always gives the ${table}; for --table ${values.table}, use csv or parquet`,
    );
  }
  const needs = table === "leaderboard" || table === "pairings" ? "results" : "games";
  const runs: ExportRequest["runs"] = new Map();
  for (const folder of folders) {
    const stored = await readRunOrLeague(folder, workspace.assets, needs);
    if ([...runs.keys()].some((other) => realpathSync(other) === realpathSync(folder))) {
      throw new InputError(`${folder} is given twice, and its rows would be doubled`);
    }
    if (out !== undefined && isReplacedIn(folder, out)) {
      throw new InputError(`--out ${out} is one of the files of ${folder} itself; choose another name`);
    }
    if (stored.kind === "run" && stored.info.status !== "finished") {
      const which = folders.length > 1 ? `the run ${folder}` : "the run";
      workspace.warnings.tell(`${which} is unfinished; these are its first ${stored.ledger.games} games`);
    }
    runs.set(folder.replace(/(?<=.)\/+$/, ""), stored);
  }
  return { runs, format, table, out, force };
}
