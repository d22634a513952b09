import { boardText } from "../../base/board-text.ts";
import { amount, counted } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { HuntResult } from "../../commands/hunt/hunt.ts";

export function huntText(result: HuntResult): string {
  const effort = `${counted(result.games_tried, "game")} on ${counted(result.boards_tried, "board")}`;
  if (!result.found) {
    const what = result.judged_moves
      ? "no mistake and no fault"
      : "no fault (this game has no solver to judge its moves)";
    return printable(
      `${result.bot} made ${what} in ${effort}.${result.out_of_time ? " Raise --time-limit to try more." : ""}`,
    );
  }
  const { mistake, fault, moves } = result;
  const facts = [
    ["Board", boardText(result.board)],
    ["Seat", result.seat && `${result.seat}, against ${result.opponent}`],
    ["Moves before", moves.join(" ")],
    ["Position", moves.length > 0 && mistake?.position],
    ["Its move", mistake?.move],
    ["Best move", mistake?.best],
    ["Cost", mistake && amount(mistake.regret)],
    [mistake ? "Later fault" : "Fault", fault && `${fault.reason}: ${fault.detail}`],
    ["Its output", fault?.output?.trim()],
  ].filter((fact): fact is [string, string] => Boolean(fact[1]));
  return [
    printable(
      `${result.bot} goes wrong on this board, found after ${effort}${result.out_of_time ? " and shrunk until the time ran out" : ""}:`,
    ),
    facts
      .map(([name, value]) => `  ${name.padEnd(14)}${printableLines(value).replaceAll("\n", `\n${" ".repeat(16)}`)}`)
      .join("\n"),
    `Play it again with:\n  ${result.command}`,
  ].join("\n\n");
}
