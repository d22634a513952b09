// Shows why a bot is slower or weaker, in a terminal, in Markdown or in a report.

import { microseconds } from "../../base/figures.ts";
import { markdownBlock, markdownText } from "../../base/markdown.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { Causes } from "../../commands/bench/causes.ts";
import type { Difference, SlowerFunction } from "../../store/bench-file.ts";
import { type Grid, gridOf, markdownGrid, terminalGrid, widest } from "../grid.ts";
import { differenceFacts } from "./hunt-text.ts";

/** How the parts of a message are written. */
export interface Form<Part = string> {
  sentence(text: string): Part;
  grid(grid: Grid): Part;
  /** Lines whose layout must stay. */
  block(text: string): Part;
}

export const FOR_TERMINAL: Form = { sentence: printable, grid: terminalGrid, block: printableLines };
export const AS_MARKDOWN: Form = {
  sentence: (text) => markdownText(printable(text)),
  grid: markdownGrid,
  block: markdownBlock,
};

function functionsGrid(functions: SlowerFunction[]): Grid {
  return gridOf(functions, [
    { title: "function", text: true, cell: ({ name }) => name },
    { title: "where", text: true, cell: ({ file, line }) => `${file}:${line}` },
    { title: "before", cell: ({ old_us }) => microseconds(old_us) },
    { title: "now", cell: ({ new_us }) => microseconds(new_us) },
  ]);
}

function differenceText(difference: Difference): string {
  const facts = differenceFacts(difference, ["new", "old"]);
  const width = widest(facts.map(([name]) => name)) + 2;
  return facts
    .map(([name, text]) => `  ${name.padEnd(width)}${text.replaceAll("\n", `\n  ${" ".repeat(width)}`)}`)
    .join("\n");
}

export function causeBlocks<Part>(
  name: string,
  { slower_functions: functions = [], difference }: Causes,
  form: Form<Part>,
): Part[] {
  const blocks: Part[] = [];
  if (functions.length > 0) {
    blocks.push(
      form.sentence(`These functions of ${name} have gained the most own time in a game:`),
      form.grid(functionsGrid(functions)),
    );
  }
  if (difference) {
    blocks.push(
      form.sentence(`On this board, ${name} chooses differently than before:`),
      form.block(differenceText(difference)),
    );
  }
  return blocks;
}
