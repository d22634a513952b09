import stringWidth from "string-width";
import { markdownText } from "../base/markdown.ts";
import { printable } from "../base/printable.ts";

const WIDTH = 100;
const NARROWEST_TEXT = 16;
/** A shortened text needs this many columns, for the ellipsis and a wide character at each end. */
const FEWEST_KEPT = 5;

/** Rows and columns of text, before they are laid out for the terminal, Markdown or HTML. */
export interface Grid {
  columns: Pick<Column<never>, "title" | "meaning" | "text" | "lowIsBest">[];
  /** `values`, where given, are what the cells sort by. */
  rows: string[][];
  values?: (number | string | null | undefined)[][];
}

export interface Column<Row> {
  title: string;
  /** The tooltip of the heading in a report. The usual titles have theirs in report/column-meanings.ts. */
  meaning?: string;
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

/** Counts the characters at the start that all the texts share. */
function sharedLength([first, ...others]: string[][]): number {
  const difference = first.findIndex((character, i) => others.some((other) => other[i] !== character));
  return difference < 0 ? first.length : difference;
}

/** Shortens texts that begin and end alike to their first few characters and the part in which they differ. */
function shortenToDifference(texts: string[], width: number): string[] {
  const spelled = texts.map((text) => [...text]);
  const prefix = sharedLength(spelled);
  const suffix = sharedLength(spelled.map((characters) => characters.slice(prefix).reverse()));
  const longestMiddle = Math.max(...spelled.map(({ length }) => length)) - prefix - suffix;
  const head = Math.floor(width / 4);
  // Most of the spare room goes before the difference, which is where an option's name stands.
  const spare = Math.max(0, width - head - longestMiddle - 2);
  const before = Math.min(prefix, Math.ceil(0.75 * spare));
  const start = prefix - before;
  const dropped = Math.max(0, suffix - (spare - before));

  const opening = spelled[0].slice(0, Math.min(head, start)).join("") + (start > head ? "…" : "");
  const closing = dropped > 0 ? "…" : "";
  const room = width - stringWidth(opening + closing);
  if (room === width || room < FEWEST_KEPT) return texts.map((text) => shorten(text, width));
  const middles = spelled.map((characters) => characters.slice(start, characters.length - dropped).join(""));
  return shortenAll(middles, room).map((middle) => opening + middle + closing);
}

/** Finds the groups of texts that have been given the same short form. */
function clashesIn(shortForms: Map<string, string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const [text, short] of shortForms) groups.set(short, [...(groups.get(short) ?? []), text]);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Shortens texts that are shown together, so that those which differ still do. The last resort is to number them. */
export function shortenAll(texts: string[], width: number): string[] {
  const shortForms = new Map(texts.map((text) => [text, shorten(text, width)]));
  for (const group of clashesIn(shortForms)) {
    for (const [i, short] of shortenToDifference(group, width).entries()) shortForms.set(group[i], short);
  }
  for (const [i, text] of clashesIn(shortForms).flat().entries()) {
    const number = `~${i + 1}`;
    shortForms.set(text, shorten(text, width - number.length) + number);
  }
  return texts.map((text) => shortForms.get(text) ?? text);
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
  const fitted = widths.map((width, i) =>
    shortenAll(
      lines.map((line) => line[i]),
      width,
    ),
  );
  const place = (line: number, i: number) =>
    gaps[i] + padded(fitted[i][line], widths[i], columns[i].text || columns[i].title === "" ? "left" : "right");
  return lines
    .map((cells, line) =>
      cells
        .map((_, i) => place(line, i))
        .join("")
        .trimEnd(),
    )
    .join("\n");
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
