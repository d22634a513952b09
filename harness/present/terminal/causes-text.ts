// Shows why a bot is slower or weaker, in a terminal, in Markdown or in a report.

import { microseconds } from "../../base/figures.ts";
import { markdownBlock, markdownText } from "../../base/markdown.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { Causes } from "../../commands/bench/causes.ts";
import type { SlowerFunction } from "../../store/bench-file.ts";
import { figureColumn, type Grid, gridOf, markdownGrid, terminalGrid } from "../grid.ts";
import { factsText } from "../text-layout.ts";
import { differenceFacts } from "./hunt-text.ts";

/** How the parts of a message are written. */
export interface Form<Part = string> {
  sentence(text: string): Part;
  grid(grid: Grid): Part;
  /** Writes lines whose layout must stay as it is. */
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
    { title: "function", meaning: "The function's name.", text: true, cell: ({ name }) => name },
    { title: "where", meaning: "Its file and line.", text: true, cell: ({ file, line }) => `${file}:${line}` },
    {
      ...figureColumn("before", ({ old_us }) => old_us, microseconds),
      meaning: "Its own time in a game of the old version, without the functions that it calls.",
    },
    {
      ...figureColumn("now", ({ new_us }) => new_us, microseconds),
      meaning: "Its own time in a game of the new version, without the functions that it calls.",
    },
  ]);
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
      form.block(factsText(differenceFacts(difference, ["new", "old"]))),
    );
  }
  return blocks;
}
