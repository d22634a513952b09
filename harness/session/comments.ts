import type { Block } from "../base/text-stream.ts";

/** A line of a boards file is left out if it is a Markdown fence, or a comment after `//` or `# `. */
const COMMENT = /^(```|\/\/|# (?=.*[\p{L}\d])).*/mu;
const EVERY_COMMENT = new RegExp(COMMENT, "gmu");
const QUOTED_CELL_OR_COMMENT = new RegExp(`"[^"]*"|${COMMENT.source}`, "gmu");

export const isComment = (line: string) => COMMENT.test(line);

/** Comments become blank lines, so that line numbers stay true. */
export function withoutComments(block: Block): Block {
  const text = block.text.replace(EVERY_COMMENT, (comment, _, at) => (at > 0 || block.beginsLine ? "" : comment));
  return { ...block, text };
}

/** Blanks the comments of a spreadsheet's text. A quoted cell stays whole, whatever its lines begin with. */
export function sheetWithoutComments(text: string): string {
  return text.replace(QUOTED_CELL_OR_COMMENT, (found) => (found.startsWith('"') ? found : ""));
}
