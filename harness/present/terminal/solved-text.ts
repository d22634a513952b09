import { boardText } from "../../base/board-text.ts";
import { printable } from "../../base/printable.ts";
import type { SolvedGame } from "../../commands/solve.ts";

/** Numbers are plain, so that they can be pasted and compared. */
export function solvedText({ board, value, totals, line }: SolvedGame): string {
  return [
    `Board      ${boardText(board)}`,
    `Value      ${Number(value.toFixed(9))}${totals.length === 0 || (totals.length === 1 && totals[0] !== value) ? " on average" : ""}`,
    ...(totals.length === 2 ? [`Totals     first ${totals[0]}, second ${totals[1]}`] : []),
    `Best line  ${[...line, ...(totals.length === 0 ? ["(then chance, or a repetition)"] : [])].join(" ")}`,
  ]
    .map(printable)
    .join("\n");
}
