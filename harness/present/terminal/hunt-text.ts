import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { DifferenceResult } from "../../commands/hunt/difference.ts";
import type { HuntResult } from "../../commands/hunt/hunt.ts";
import type { Difference } from "../../store/bench-file.ts";
import { type Fact, factsText } from "../text-layout.ts";

const LEAST_NAME_WIDTH = 12;
const MORE_TIME = "Raise --time-limit to try more.";

function effortText({ games_tried, boards_tried }: HuntResult | DifferenceResult): string {
  return `${counted(games_tried, "game")} on ${counted(boards_tried, "board")}`;
}

/** Shows the board that a hunt has found. `finding` says what happens on it. */
function foundText(
  result: (HuntResult | DifferenceResult) & { command: string },
  finding: string,
  facts: Fact[],
): string {
  const cutShort = result.out_of_time ? " and shrunk until the time ran out" : "";
  return [
    printable(`${finding} on this board, found after ${effortText(result)}${cutShort}:`),
    factsText(facts, LEAST_NAME_WIDTH),
    `Play it again with:\n  ${result.command}`,
  ].join("\n\n");
}

export function huntText(result: HuntResult): string {
  if (!result.found) {
    const what = result.judged_moves
      ? "no mistake and no fault"
      : "no fault (this game has no solver to judge its moves)";
    const sentence = `${result.bot} made ${what} in ${effortText(result)}.`;
    return printable(result.out_of_time ? `${sentence} ${MORE_TIME}` : sentence);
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
  ].filter((fact): fact is Fact => Boolean(fact[1]));
  return foundText(result, `${result.bot} goes wrong`, facts);
}

function choiceText(move: string, cost: number | null, unit: string): string {
  if (cost === null) return move;
  return cost === 0 ? `${move}, which is a best move` : `${move}, which costs ${costText(cost, unit).trimEnd()}`;
}

/** Lists where two bots choose differently, as text that is not escaped yet. The hunted bot is named first. */
export function differenceFacts(difference: Difference, names: [string, string]): Fact[] {
  const { board, seat, opponent, moves, position, cost_unit: unit = "" } = difference;
  const facts: Fact[] = [["Board", boardText(board)]];
  if (seat !== null) facts.push(["Seat", `${seat}, against ${opponent}`]);
  if (moves.length > 0) facts.push(["Moves before", moves.join(" ")], ["Position", position]);
  facts.push([`${names[0]} plays`, choiceText(difference.move, difference.cost, unit)]);
  facts.push([`${names[1]} plays`, choiceText(difference.other_move, difference.other_cost, unit)]);
  return facts.filter(([, text]) => text !== "");
}

export function differenceText(result: DifferenceResult): string {
  const both = `${result.bot} and ${result.against}`;
  if (!result.found) {
    const sentences = [`${both} showed no difference in ${effortText(result)}.`];
    if (result.shared_faults > 0) {
      const times = counted(result.shared_faults, "time");
      sentences.push(`Both faulted at the same move ${times}; hunt without --against shows why.`);
    }
    if (result.out_of_time) sentences.push(MORE_TIME);
    return printable(sentences.join(" "));
  }
  return foundText(result, `${both} choose differently`, differenceFacts(result, [result.bot, result.against]));
}
