import { boardText } from "../../base/board-text.ts";
import { printable } from "../../base/printable.ts";
import type { SolvedGame } from "../../commands/solve.ts";

/** Numbers are plain, so that they can be pasted and compared. */
export function solvedText({ board, value, totals, line }: SolvedGame): string {
  // A best line has no totals if it breaks off before the end of the game.
  const breaksOff = totals.length === 0;
  const isAverage = breaksOff || (totals.length === 1 && totals[0] !== value);
  const lines = [
    `Board      ${boardText(board)}`,
    `Value      ${Number(value.toFixed(9))}${isAverage ? " on average" : ""}`,
  ];
  if (totals.length === 2) lines.push(`Totals     first ${totals[0]}, second ${totals[1]}`);
  lines.push(`Best line  ${(breaksOff ? [...line, "(then chance, or a repetition)"] : line).join(" ")}`);
  return lines.map(printable).join("\n");
}
