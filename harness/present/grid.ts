import { markdownText } from "../base/markdown.ts";
import { printable } from "../base/printable.ts";
import { shortenAll } from "./shorten.ts";
import { LINE_WIDTH, padded, widest } from "./text-layout.ts";

/** A column of text is never shortened to less than this. */
const NARROWEST_TEXT = 16;

/** Rows and columns of text, before they are laid out for the terminal, Markdown or HTML. */
export interface Grid {
  columns: Pick<Column<never>, "title" | "meaning" | "text" | "lowIsBest">[];
  rows: string[][];
  /** A report sorts the cells by these. */
  values: (number | string | null | undefined)[][];
}

export interface Column<Row> {
  /** An empty title marks the column of an interval, which belongs to the figure on its left. */
  title: string;
  /** The tooltip of the heading in a report. The usual titles have theirs in report/column-meanings.ts. */
  meaning?: string;
  /** Text is aligned left, figures right. */
  text?: boolean;
  /** A first click in a report sorts such a column in ascending order. */
  lowIsBest?: boolean;
  cell(row: Row): string;
  value?(row: Row): number | string | null | undefined;
}

/** Makes a column that shows a number of each row, and sorts by it. */
export function figureColumn<Row>(
  title: string,
  value: (row: Row) => number | null | undefined,
  format: (value: number | null | undefined) => string,
  best: "lowest" | "highest" = "highest",
): Column<Row> {
  return { title, lowIsBest: best === "lowest", cell: (row) => format(value(row)), value };
}

/** A column that is given as false or undefined is left out. */
export function gridOf<Row>(rows: readonly Row[], wanted: (Column<Row> | false | undefined)[]): Grid {
  const columns = wanted.filter((column): column is Column<Row> => Boolean(column));
  return {
    columns,
    rows: rows.map((row) => columns.map(({ cell }) => printable(cell(row)))),
    values: rows.map((row) => columns.map(({ cell, value }) => (value ?? cell)(row))),
  };
}

/** An interval sits close to the figure before it. */
function gapBefore({ title }: Grid["columns"][number], index: number): string {
  if (index === 0) return "";
  return title === "" ? " " : "  ";
}

/** Gives each column the width of its widest cell. If a line would be too long, the widest column of text is narrowed. */
function columnWidths(columns: Grid["columns"], cellsByColumn: string[][]): number[] {
  const widths = cellsByColumn.map(widest);
  const total = widths.reduce((sum, width, i) => sum + width + gapBefore(columns[i], i).length, 0);
  const textWidths = widths.map((width, i) => (columns[i].text ? width : 0));
  const widestText = Math.max(...textWidths);
  if (total <= LINE_WIDTH || widestText <= NARROWEST_TEXT) return widths;
  return widths.with(textWidths.indexOf(widestText), Math.max(NARROWEST_TEXT, widestText - (total - LINE_WIDTH)));
}

export function terminalGrid({ columns, rows }: Grid): string {
  const cellsByColumn = columns.map(({ title }, i) => [title, ...rows.map((row) => row[i])]);
  const widths = columnWidths(columns, cellsByColumn);
  const laidOut = columns.map((column, i) => {
    const alignment = column.text || column.title === "" ? "left" : "right";
    const cells = shortenAll(cellsByColumn[i], widths[i]);
    return cells.map((cell) => gapBefore(column, i) + padded(cell, widths[i], alignment));
  });
  const lines = laidOut[0].map((_, line) => laidOut.map((cells) => cells[line]).join(""));
  return lines.map((line) => line.trimEnd()).join("\n");
}

export function markdownGrid({ columns, rows }: Grid): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    line(columns.map(({ title }) => markdownText(title || "±"))),
    line(columns.map(({ text }) => (text ? "---" : "---:"))),
    ...rows.map((row) => line(row.map(markdownText))),
  ].join("\n");
}
