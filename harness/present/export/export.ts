import type { Warnings } from "../../base/warnings.ts";
import type { ExportRequest } from "../../session/requests/export.ts";
import { csvPieces } from "../../store/csv-pieces.ts";
import type { League } from "../../store/read-league.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import { jsonLines } from "./json-lines.ts";
import { markdownHeading, markdownLeaderboard } from "./markdown.ts";
import { exportMoves } from "./moves.ts";
import { tableOf } from "./stored-tables.ts";
import { combined, type TypedTable } from "./table.ts";

type Pieces = Iterable<string | Uint8Array>;

function wholeTable({ runs, table }: ExportRequest, warnings: Warnings): TypedTable {
  const tables = new Map([...runs].map(([name, stored]) => [name, tableOf(stored, table, warnings)]));
  return tables.size > 1 ? combined(tables) : [...tables.values()][0];
}

function* allJsonLines({ runs }: ExportRequest): Generator<string> {
  for (const [name, stored] of runs) yield* jsonLines(stored, runs.size > 1 ? name : undefined);
}

function allMarkdown({ runs }: ExportRequest): string {
  const pages = [...runs].map(
    ([name, stored]) => (runs.size > 1 ? markdownHeading(name) : "") + markdownLeaderboard(stored),
  );
  return pages.join("\n");
}

/** A CSV export has the style of its first folder. */
function csv(request: ExportRequest, warnings: Warnings): Pieces {
  const [first, ...others] = request.runs.values();
  if (request.table === "moves" && others.length === 0) return exportMoves(first, warnings);
  const { columns, rows } = wholeTable(request, warnings);
  return csvPieces(
    columns.map(({ name }) => name),
    rows,
    first.plan.csv,
  );
}

/** An export is made to be passed on, so it leaves out a seed that would give away the secrets of games still to come. */
function sharedPlan(stored: StoredRun | League): object {
  const isOver = stored.kind !== "league" && stored.info.status === "finished";
  return stored.game.hasSecretsOrChance && !isOver ? { ...stored.plan, seed: null } : stored.plan;
}

async function parquet(request: ExportRequest, warnings: Warnings): Promise<Pieces> {
  const { parquetPieces } = await import("./parquet.ts");
  const plans = [...request.runs].map(([name, stored]) => [name, sharedPlan(stored)] as const);
  const metadata = plans.length > 1 ? { "turneu.plans": Object.fromEntries(plans) } : { "turneu.plan": plans[0][1] };
  return parquetPieces(wholeTable(request, warnings), metadata);
}

/** Gives an export in pieces of a size that is efficient to write. Asking for a piece may overwrite the one before. */
export async function exportPieces(request: ExportRequest, warnings: Warnings): Promise<Pieces> {
  switch (request.format) {
    case "moves":
    case "csv":
      return csv(request, warnings);
    case "parquet":
      return parquet(request, warnings);
    case "jsonl":
      return allJsonLines(request);
    case "markdown":
      return [allMarkdown(request)];
  }
}
