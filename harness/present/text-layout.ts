// Pads, wraps and lines up plain text. Widths are in columns, where a wide character counts as two.

import stringWidth from "string-width";
import { printable, printableLines } from "../base/printable.ts";

/** Grids and paragraphs are laid out for a terminal of this many columns. */
export const LINE_WIDTH = 100;

export type Fact = [name: string, value: string];

export function padded(text: string, width: number, alignment: "left" | "right" = "left"): string {
  const spaces = " ".repeat(Math.max(0, width - stringWidth(text)));
  return alignment === "left" ? text + spaces : spaces + text;
}

export function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}

/** Breaks a text at its spaces. A word that is wider than a line stays whole, on a line of its own. */
export function wrappedLines(text: string, width: number): string[] {
  const [first, ...others] = printable(text).split(" ");
  const lines: string[] = [];
  let line = first;
  for (const word of others) {
    if (stringWidth(`${line} ${word}`) <= width) {
      line += ` ${word}`;
    } else {
      lines.push(line);
      line = word;
    }
  }
  return [...lines, line];
}

/** Wraps a paragraph for the terminal. */
export function wrapped(text: string): string {
  return wrappedLines(text, LINE_WIDTH).join("\n");
}

/** Lists facts under each other, indented, with their values lined up. A value may have several lines. */
export function factsText(facts: Fact[], leastNameWidth = 0): string {
  const nameWidth = Math.max(leastNameWidth, widest(facts.map(([name]) => printable(name))));
  const lines = facts.flatMap(([name, value]) =>
    printableLines(value)
      .split("\n")
      .map((line, i) => `  ${padded(i === 0 ? printable(name) : "", nameWidth)}  ${line}`),
  );
  return lines.join("\n");
}
