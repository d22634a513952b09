import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { amount, counted, signed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { pasteable, shellWord } from "../../base/shell.ts";
import type { RefereeReplay } from "../../commands/referee-replay.ts";
import type { Replay } from "../../commands/replay.ts";
import type { ProgramGame, RulesGame } from "../../core/open-game.ts";
import { type Grid, gridOf, terminalGrid } from "../grid.ts";
import { endingOf, forfeitText, mistakeText, moverText, seatsText, stepText } from "../replay-sentences.ts";

/** Draws each new position under the move that led to it. */
function drawnSteps({ start, steps, players, forfeits }: Replay, unit: string): string {
  const indented = (drawing: string) => printableLines(drawing).replace(/^/gm, "    ");
  const blocks = steps.map((step, i) => {
    // A forfeit that no move follows is told with the ending.
    const forfeitsBefore = forfeits.filter(({ move }) => Math.max(move, 1) === step.number);
    const lines = forfeitsBefore.map((forfeit) => forfeitText(forfeit, players));
    lines.push(`${step.number}. ${stepText(step, players)}`);
    if (step.regret) lines.push(`   ${mistakeText(step, unit)}`);
    const isNew = step.position !== (steps[i - 1]?.position ?? start);
    return `${lines.map(printable).join("\n")}\n${isNew ? `${indented(step.position)}\n\n` : ""}`;
  });
  return `${indented(start)}\n\n${blocks.join("")}`.trimEnd();
}

/** Writes a line for each move, with its notation and its sentence. A grid would cut the sentences short. */
function toldSteps({ steps, players }: Replay, unit: string): string {
  const lines = steps.flatMap((step) => {
    const scores = players.length > 1 ? ` (${step.scores.map(amount).join(" to ")})` : "";
    const line = `${step.number}. ${step.move}: ${stepText(step, players)}${scores}`;
    return step.regret ? [line, `   ${mistakeText(step, unit)}`] : [line];
  });
  return lines.map(printable).join("\n");
}

function stepsGrid({ start, steps, players }: Replay, unit: string): Grid {
  const isPair = players.length === 2;
  // If the drawing grows by a line with each move, that line says more than the move does, such as a guess's answer.
  const grows = steps.every(
    ({ position }, i) => position.startsWith(steps[i - 1]?.position ?? start) && position !== "",
  );
  return gridOf(steps, [
    { title: "#", cell: ({ number }) => String(number) },
    players.length > 1 && { title: "player", text: true, cell: (step) => moverText(step, players) },
    { title: "move", text: true, cell: ({ move, position }) => (grows ? (position.split("\n").at(-1) ?? move) : move) },
    isPair && { title: "first", cell: ({ scores }) => amount(scores[0]) },
    isPair && { title: "second", cell: ({ scores }) => amount(scores[1]) },
    steps.some(({ regret }) => regret) && {
      title: "mistake",
      text: true,
      cell: ({ regret, best }) => (regret ? `cost ${costText(regret, unit)}, best was ${best}` : ""),
    },
  ]);
}

/** Shows the moves as drawings, as sentences or in a grid, depending on what the game offers. */
function stepsBlocks(replay: Replay, { display, measure }: RulesGame): string[] {
  if (display.drawsEveryMove) return [drawnSteps(replay, measure.unit)];
  const { start, steps } = replay;
  const blocks = start.includes("\n") ? [printableLines(start)] : [];
  if (steps.some(({ sentence }) => sentence)) blocks.push(toldSteps(replay, measure.unit));
  else if (steps.length > 0) blocks.push(terminalGrid(stepsGrid(replay, measure.unit)));
  return blocks;
}

function perfectPlayText({ value, players }: Replay, { measure }: RulesGame): string {
  if (players.length === 2) return `With perfect play the first player's margin is ${signed(value)}.`;
  return `Perfect play ${measure.best === "lowest" ? "takes" : "scores"} ${amount(value)} ${measure.unit}.`;
}

function mistakesText({ players, steps, complete, regrets }: Replay, seat: number, unit: string): string {
  const player = players[seat];
  if (!complete && regrets?.[seat]) {
    return `${player}'s mistakes cost ${costText(regrets[seat], unit)} in the whole game.`;
  }
  const costs = steps.flatMap((step) => (step.seat === seat && step.regret ? step.regret : []));
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  const cost = costs.length > 0 ? `, which cost ${costText(total, unit)}` : "";
  return `${player} made ${counted(costs.length, "mistake")}${cost}${complete ? "" : " in the moves shown"}.`;
}

export function replayText(replay: Replay, rules: RulesGame): string {
  const { game, board, players, record, steps, complete, fault } = replay;
  const isSolved = replay.value !== null;

  const opening = [`Game ${game}, board ${board}: ${seatsText(players)}`, boardText(record)];
  if (isSolved) opening.push(perfectPlayText(replay, rules));
  if (!complete) opening.push(`Only the first ${counted(steps.length, "move")} are recorded.`);

  const closing = [endingOf(replay, rules)];
  if (isSolved && steps.length > 0) {
    closing.push(...players.map((_, seat) => mistakesText(replay, seat, rules.measure.unit)));
  }

  const blocks = [
    opening.map(printable).join("\n"),
    ...stepsBlocks(replay, rules),
    !complete && "The game went on from here.",
    closing.map(printable).join("\n"),
    fault?.output && `Its last output:\n${printableLines(fault.output)}`,
    replay.notes.map(printable).join("\n"),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function playAgainText({ command, cwd, seed }: RefereeReplay, { isUnseeded }: ProgramGame): string {
  if (isUnseeded) return "The referee drew its own seed, so no command plays this game again.";
  if (command === null) return `To play it again, repeat the run's command with --seeds ${seed} --keep-logs all.`;
  const goThere = cwd === process.cwd() ? "" : `cd ${pasteable(shellWord(cwd))} && `;
  return `A referee program played it, so there are no moves to show. Play it again with:\n  ${goThere}${printable(command)}`;
}

export function refereeReplayText(replay: RefereeReplay, referee: ProgramGame): string {
  const { game, board, players, seed, fault, logs } = replay;
  const facts = [
    `Game ${game}, board ${board}: ${seatsText(players)}`,
    ...(seed === null ? [] : [boardText({ seed })]),
    endingOf(replay, referee),
    ...logs.map((log) => `Log: ${log}`),
  ];
  const blocks = [
    facts.map(printable).join("\n"),
    fault?.output && `The end of the output:\n${printableLines(fault.output)}`,
    playAgainText(replay, referee),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
