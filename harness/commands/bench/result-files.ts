import { jsonText } from "../../base/write-file.ts";
import type { CsvStyle } from "../../core/plan.ts";
import { BENCH_COLUMNS, type BenchColumn, type BenchRow, type StoredBench } from "../../store/bench-file.ts";
import { type Cell, encodeHeader, encodeRows } from "../../store/csv.ts";
import { BENCH_FILE } from "../../store/file-names.ts";

function cellOf(row: BenchRow, column: BenchColumn): Cell {
  const value = row[column];
  if (typeof value === "boolean") return String(value);
  // The value of the varied option is text. If it is a number, it must get the file's decimal mark.
  const isNumericCase = column === "case" && value !== null && Number.isFinite(Number(value));
  return isNumericCase ? Number(value) : value;
}

/** Returns the contents of a benchmark's JSON and CSV files, by their names. */
export function resultFiles(stored: StoredBench, style: CsvStyle): Record<string, string> {
  const columns = BENCH_COLUMNS.filter((column) => column !== "case" || stored.varied !== null);
  const header = columns.map((column) => (column === "case" ? String(stored.varied) : column));
  const rows = stored.results.map((row) => columns.map((column) => cellOf(row, column)));
  return { [BENCH_FILE]: jsonText(stored), "bench.csv": encodeHeader(header, style) + encodeRows(rows, style) };
}
