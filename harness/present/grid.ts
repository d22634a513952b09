import stringWidth from "string-width";
import { markdownText } from "../base/markdown.ts";
import { printable } from "../base/printable.ts";

const WIDTH = 100;
const NARROWEST_TEXT = 16;

/** Rows and columns of text, before they are laid out for the terminal, Markdown or HTML. */
export interface Grid {
  columns: Pick<Column<never>, "title" | "text" | "lowIsBest">[];
  /** `values`, where given, are what the cells sort by. */
  rows: string[][];
  values?: (number | string | null | undefined)[][];
}

export interface Column<Row> {
  title: string;
  /** Text is aligned left, figures right. */
  text?: boolean;
  /** A first click sorts it upwards. */
  lowIsBest?: boolean;
  cell(row: Row): string;
  value?(row: Row): number | string | null | undefined;
}

export function gridOf<Row>(rows: readonly Row[], wanted: (Column<Row> | false | undefined)[]): Grid {
  const columns = wanted.filter((column): column is Column<Row> => Boolean(column));
  return {
    columns,
    rows: rows.map((row) => columns.map(({ cell }) => printable(cell(row)))),
    values: rows.map((row) => columns.map(({ cell, value }) => (value ?? cell)(row))),
  };
}

/** Keeps both ends, since entrants of a sweep differ only in their last characters. */
export function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const characters = [...text];
  for (let kept = width - 1; ; kept--) {
    const short = `${characters.slice(0, kept >> 1).join("")}…${characters.slice(-((kept + 1) >> 1)).join("")}`;
    if (stringWidth(short) <= width || kept <= 2) return short;
  }
}

export function padded(text: string, width: number, side: "left" | "right" = "left"): string {
  const spaces = " ".repeat(Math.max(0, width - stringWidth(text)));
  return side === "left" ? text + spaces : spaces + text;
}

export function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}

/** It fits into 100 columns if shortening the widest text can do that. An interval sits close to the figure before it. */
export function terminalGrid({ columns, rows }: Grid): string {
  const lines = [columns.map(({ title }) => title), ...rows];
  const widths = columns.map((_, i) => widest(lines.map((line) => line[i])));
  const gaps = columns.map(({ title }, i) => (i === 0 ? "" : title === "" ? " " : "  "));
  const excess = widths.reduce((sum, width, i) => sum + width + gaps[i].length, -WIDTH);
  const textWidths = widths.map((width, i) => (columns[i].text ? width : 0));
  const yielding = textWidths.indexOf(Math.max(...textWidths));
  if (excess > 0 && textWidths[yielding] > NARROWEST_TEXT)
    widths[yielding] = Math.max(NARROWEST_TEXT, widths[yielding] - excess);
  const place = (cell: string, i: number) =>
    gaps[i] +
    padded(shorten(cell, widths[i]), widths[i], columns[i].text || columns[i].title === "" ? "left" : "right");
  return lines.map((line) => line.map(place).join("").trimEnd()).join("\n");
}

export function markdownGrid({ columns, rows }: Grid): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    line(columns.map(({ title }) => markdownText(title || "±"))),
    line(columns.map(({ text }) => (text ? "---" : "---:"))),
    ...rows.map((row) => line(row.map(markdownText))),
  ].join("\n");
}

/** A paragraph in lines that fit a terminal. */
export function wrapped(text: string): string {
  return printable(text).replace(new RegExp(`(?![^\\n]{1,${WIDTH}}$)([^\\n]{1,${WIDTH}}) `, "g"), "$1\n");
}
