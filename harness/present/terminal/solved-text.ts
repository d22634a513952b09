import { boardText } from "../../base/board-text.ts";
import { printable } from "../../base/printable.ts";
import type { SolvedGame } from "../../commands/solve.ts";

/** Numbers are plain, so that they can be pasted and compared. */
export function solvedText({ board, value, totals, line }: SolvedGame): string {
  return [
    `Board      ${boardText(board)}`,
    `Value      ${value}`,
    ...(totals.length === 2 ? [`Totals     first ${totals[0]}, second ${totals[1]}`] : []),
    `Best line  ${[...line, ...(totals.length === 0 ? ["..."] : [])].join(" ")}`,
  ]
    .map(printable)
    .join("\n");
}
