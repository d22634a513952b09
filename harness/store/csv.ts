import { type Options, stringify } from "csv-stringify/sync";
import type { CsvStyle } from "../core/plan.ts";

const BYTE_ORDER_MARK = "\ufeff";

export type Cell = string | number | null | undefined;
export type Row = Record<string, Cell>;

/** Encodes rows as RFC 4180 text. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function encodeRows(rows: Cell[][], { delimiter, decimal }: Omit<CsvStyle, "bom">): string {
  const options: Options = { delimiter, escape_formulas: true, quoted_match: /[\r\n]/ };
  if (decimal) options.cast = { number: (value) => String(value).replace(".", decimal) };
  return stringify(rows, options);
}

export function encodeCell(cell: Cell, delimiter: string): string {
  return encodeRows([[cell]], { delimiter }).slice(0, -1);
}

/**
 * Removes the apostrophe that `encodeRows` puts before a formula. The last four signs are the full-width = + - and @.
 */
export function unescapeFormula(text: string): string {
  return /^'[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]/.test(text) ? text.slice(1) : text;
}

export function encodeHeader(columns: string[], { delimiter, bom }: CsvStyle): string {
  return (bom ? BYTE_ORDER_MARK : "") + encodeRows([columns], { delimiter });
}

export function encodeTable(columns: string[], rows: readonly object[], style: CsvStyle): string {
  const cells = rows.map((row) => columns.map((column) => (row as Row)[column]));
  return encodeHeader(columns, style) + encodeRows(cells, style);
}

/** Reads a number that turneu wrote, with either decimal mark. An empty cell gives NaN. */
export const numberIn = (cell: string) => (cell === "" ? Number.NaN : Number(cell.replace(",", ".")));
