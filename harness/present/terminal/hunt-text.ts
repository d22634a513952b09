import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { counted } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import type { DifferenceResult } from "../../commands/hunt/difference.ts";
import type { HuntResult } from "../../commands/hunt/hunt.ts";
import type { Difference } from "../../store/bench-file.ts";

const LEAST_HEADING_WIDTH = 14;

function factsText(facts: [string, string][]): string {
  const width = Math.max(LEAST_HEADING_WIDTH, ...facts.map(([heading]) => printable(heading).length + 2));
  const lineBreak = `\n  ${" ".repeat(width)}`;
  return facts
    .map(
      ([heading, text]) => `  ${printable(heading).padEnd(width)}${printableLines(text).replaceAll("\n", lineBreak)}`,
    )
    .join("\n");
}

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
    ["Cost", mistake?.regret !== undefined && costText(mistake.regret, result.cost_unit)],
    [mistake ? "Later fault" : "Fault", fault && `${fault.reason}: ${fault.detail}`],
    ["Its output", fault?.output?.trim()],
  ].filter((fact): fact is [string, string] => Boolean(fact[1]));
  return [
    printable(
      `${result.bot} goes wrong on this board, found after ${effort}${result.out_of_time ? " and shrunk until the time ran out" : ""}:`,
    ),
    factsText(facts),
    `Play it again with:\n  ${result.command}`,
  ].join("\n\n");
}

function choiceText(move: string, cost: number | null, unit: string): string {
  if (cost === null) return move;
  return cost === 0 ? `${move}, which is a best move` : `${move}, which costs ${costText(cost, unit).trimEnd()}`;
}

/** Pairs of a heading and its text, neither of which is escaped yet. The names are those of the bot and the other. */
export function differenceFacts(difference: Difference, names: [string, string]): [string, string][] {
  const { board, seat, opponent, moves, position, cost_unit: unit = "" } = difference;
  const facts: [string, string][] = [["Board", boardText(board)]];
  if (seat !== null) facts.push(["Seat", `${seat}, against ${opponent}`]);
  if (moves.length > 0) facts.push(["Moves before", moves.join(" ")], ["Position", position]);
  facts.push([`${names[0]} plays`, choiceText(difference.move, difference.cost, unit)]);
  facts.push([`${names[1]} plays`, choiceText(difference.other_move, difference.other_cost, unit)]);
  return facts.filter(([, text]) => text !== "");
}

export function differenceText(result: DifferenceResult): string {
  const both = `${result.bot} and ${result.against}`;
  const effort = `${counted(result.games_tried, "game")} on ${counted(result.boards_tried, "board")}`;
  if (!result.found) {
    const sentences = [`${both} showed no difference in ${effort}.`];
    if (result.shared_faults > 0) {
      const times = counted(result.shared_faults, "time");
      sentences.push(`Both faulted at the same move ${times}; hunt without --against shows why.`);
    }
    if (result.out_of_time) sentences.push("Raise --time-limit to try more.");
    return printable(sentences.join(" "));
  }
  const cutShort = result.out_of_time ? " and shrunk until the time ran out" : "";
  return [
    printable(`${both} choose differently on this board, found after ${effort}${cutShort}:`),
    factsText(differenceFacts(result, [result.bot, result.against])),
    `Play it again with:\n  ${result.command}`,
  ].join("\n\n");
}
