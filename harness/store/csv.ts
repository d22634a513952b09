import { stringify } from "csv-stringify/sync";
import type { CsvStyle } from "../core/plan.ts";

export type Cell = string | number | null | undefined;
export type Row = Record<string, Cell>;

/** Rows as RFC 4180 text. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function encodeRows(rows: Cell[][], { delimiter, decimal }: Omit<CsvStyle, "bom">): string {
  const cast = decimal && { number: (value: number) => String(value).replace(".", decimal) };
  return stringify(rows, { delimiter, ...(cast && { cast }), escape_formulas: true, quoted_match: /[\r\n]/ });
}

export function encodeCell(cell: Cell, delimiter: string): string {
  return encodeRows([[cell]], { delimiter }).slice(0, -1);
}

/** The reverse of the apostrophe. */
export function unescapeFormula(text: string): string {
  return /^'[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]/.test(text) ? text.slice(1) : text;
}

export function encodeHeader(columns: string[], { delimiter, bom }: CsvStyle): string {
  return (bom ? "\ufeff" : "") + encodeRows([columns], { delimiter });
}

export function encodeTable(columns: string[], rows: readonly object[], style: CsvStyle): string {
  const cells = rows.map((row) => columns.map((column) => (row as Row)[column]));
  return encodeHeader(columns, style) + encodeRows(cells, style);
}

/** A number that we wrote, with either decimal mark. An empty cell is NaN. */
export const numberIn = (cell: string) => (cell === "" ? Number.NaN : Number(cell.replace(",", ".")));
