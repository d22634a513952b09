// A page of Markdown for one student. It holds nothing about anyone else, not even a rank.

import { boardText } from "../../base/board-text.ts";
import { amount, counted } from "../../base/figures.ts";
import { markdownBlock, markdownText } from "../../base/markdown.ts";
import { printable } from "../../base/printable.ts";
import { withOwnFileName } from "../../players/cannot-start.ts";
import type { Grade, TestResult } from "../../players/olympiad/judge.ts";
import type { HuntResult } from "../hunt/hunt.ts";

const LINES_QUOTED = 12;
const KEY_TO_MOVES = "Below, the move L2 takes two tickets from the left, and R1 takes one from the right.";

const plain = (text: string) => markdownText(printable(text));
const lastLinesOf = (output: string) => markdownBlock(output.trim().split("\n").slice(-LINES_QUOTED).join("\n"));

/** What a test is about, and its size. Some descriptions give N or K themselves, which is then said only once. */
function testDescription(about: string, n: number, k: number): string {
  const sizes = [`N = ${n}`, `K = ${k}`];
  const rest = about.split(", ").filter((part) => !sizes.includes(part));
  return [rest.join(", "), sizes.join(", ")].filter(Boolean).join("; ");
}

function failedTest({
  test,
  about,
  n,
  k,
  verdict,
  total,
  guaranteed,
  first_mistake: mistake,
  detail,
}: TestResult): string {
  const sentences = [`- **Test ${test}** (${testDescription(about, n, k)}): ${verdict.replaceAll("-", " ")}.`];
  if (detail) sentences.push(`${plain(detail[0].toUpperCase() + detail.slice(1))}.`);
  if (verdict === "below-optimum") sentences.push(`You got ${amount(total)}, and ${amount(guaranteed)} was possible.`);
  if (mistake) {
    const { number, move, best, regret } = mistake;
    sentences.push(
      `The first mistake was move ${number} of the game: you played ${move}, but ${best} is better by ${amount(regret)}.`,
    );
  }
  return sentences.join(" ");
}

function smallBoard(result: HuntResult | undefined): string[] {
  if (!result?.found) return [];
  const { board, seat, moves, mistake, fault } = result;
  const before = moves.length > 0 ? `After the moves ${moves.join(" ")}, ` : "In your first move, ";
  const what = mistake
    ? `you play ${mistake.move}. The best move is ${mistake.best}, which is better by ${amount(mistake.regret)}.`
    : `your program fails: ${plain(fault?.detail ?? "")}.`;
  return ["## A small board to try by hand", markdownBlock(boardText(board)), `You move ${seat}. ${before}${what}`];
}

export function feedbackPage(grade: Omit<Grade, "rank">, finding: HuntResult | undefined): string {
  const { label, points, max_points, compile_error, start_error, tests } = grade;
  const blocks = [`# ${plain(label)}: ${amount(points)} of ${max_points} points`];
  const failed = tests.filter(({ verdict }) => verdict !== "accepted");
  const printing = failed.find(({ output }) => output);
  if (compile_error !== null) {
    blocks.push("Your program does not compile:", markdownBlock(compile_error));
  } else if (start_error !== null) {
    blocks.push("Your program did not start:", markdownBlock(start_error));
  } else {
    blocks.push(`You passed ${tests.length - failed.length} of ${counted(tests.length, "test")}.`);
    if (failed.some(({ first_mistake }) => first_mistake)) blocks.push(KEY_TO_MOVES);
    if (failed.length > 0) blocks.push("## Failed tests", failed.map(failedTest).join("\n"));
    if (printing?.output) {
      const output = withOwnFileName(printing.output, grade.source);
      blocks.push(`In test ${printing.test}, your program printed:`, lastLinesOf(output));
    }
  }
  return [...blocks, ...smallBoard(finding)].join("\n\n");
}
