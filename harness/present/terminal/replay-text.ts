import type { GameParts } from "../../../games/game.ts";
import { SEAT_NAMES } from "../../../games/game.ts";
import { boardText } from "../../base/board-text.ts";
import { amount, counted, signed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { pasteable, shellWord } from "../../base/shell.ts";
import type { RefereeReplay, Replay, ReplayStep } from "../../commands/replay.ts";
import { gridOf, terminalGrid } from "../grid.ts";

type Ending = Pick<Replay, "fault" | "reason" | "scores" | "players">;

/** How a game ended, in a sentence or two. */
export function endingOf({ fault, reason, scores, players }: Ending, unit: string): string {
  if (fault || !scores) {
    const forfeit = `${fault?.strategy} forfeits (${reason}): ${fault?.detail}.`;
    return scores && players.length > 2
      ? `${forfeit} It is last, whatever its seat scored. ${scoresText(players, scores, unit)}`
      : forfeit;
  }
  return `${reason === "move-limit" ? "The limit of moves was reached. " : ""}${scoresText(players, scores, unit)}`;
}

function scoresText(players: string[], scores: number[], unit: string): string {
  if (players.length === 1) return `${players[0]} finished with ${amount(scores[0])} ${unit}.`;
  if (players.length > 2) {
    const order = players.map((player, seat) => ({ player, score: scores[seat] })).sort((a, b) => b.score - a.score);
    return `The end: ${order.map(({ player, score }) => `${player} ${amount(score)}`).join(", ")}.`;
  }
  const winner = scores[0] > scores[1] ? 0 : 1;
  if (scores[0] === scores[1]) return `A draw, ${amount(scores[0])} each.`;
  return `${players[winner]} wins, ${amount(scores[winner])} to ${amount(scores[1 - winner])}.`;
}

function seatsText(players: string[]): string {
  return players.length === 1
    ? players[0]
    : players.map((player, seat) => `${player} (${SEAT_NAMES[seat]})`).join(players.length === 2 ? " against " : ", ");
}

function mistakeText({ regret, best }: ReplayStep): string {
  return regret ? `cost ${amount(regret)}, best was ${best}` : "";
}

function moverText({ seat, standIn }: ReplayStep, players: string[]): string {
  if (seat === "chance") return seat;
  return standIn ? `${players[seat]}'s stand-in` : players[seat];
}

/** A drawing of each new position under the move that led to it. */
function drawnSteps({ start, steps, players }: Replay): string {
  const indented = (drawing: string) => printableLines(drawing).replace(/^/gm, "    ");
  const blocks = steps.map((step, i) => {
    const mistake = step.regret ? `: a mistake that ${mistakeText(step)}` : "";
    const who = step.seat === "chance" ? "Chance gives" : `${moverText(step, players)} plays`;
    const isNew = step.position !== (steps[i - 1]?.position ?? start);
    return `${printable(`${step.number}. ${who} ${step.move}${mistake}`)}\n${isNew ? `${indented(step.position)}\n\n` : ""}`;
  });
  return `${indented(start)}\n\n${blocks.join("")}`.trimEnd();
}

export function replayText(replay: Replay, { measure: { unit }, display }: GameParts): string {
  const { game, board, players, record, value, steps, start } = replay;
  const isPair = players.length === 2;
  // Where the drawing grows by a line with each move, that line is the move's result.
  const grows = steps.every(
    ({ position }, i) => position.startsWith(steps[i - 1]?.position ?? start) && position !== "",
  );
  const grid = gridOf(steps, [
    { title: "#", cell: ({ number }) => String(number) },
    players.length > 1 && {
      title: "player",
      text: true,
      cell: (step) => moverText(step, players),
    },
    { title: "move", text: true, cell: ({ move, position }) => (grows ? (position.split("\n").at(-1) ?? move) : move) },
    isPair && { title: "first", cell: ({ scores }) => amount(scores[0]) },
    isPair && { title: "second", cell: ({ scores }) => amount(scores[1]) },
    steps.some(({ regret }) => regret) && { title: "mistake", text: true, cell: mistakeText },
  ]);
  const mistakes = players.map((player, seat) => {
    const costs = steps.flatMap((step) => (step.seat === seat && step.regret ? step.regret : []));
    if (!replay.complete && replay.regrets)
      return `${player}'s mistakes cost ${amount(replay.regrets[seat])} in the whole game.`;
    const total = costs.length > 0 ? `, which cost ${amount(costs.reduce((sum, cost) => sum + cost))}` : "";
    return `${player} made ${counted(costs.length, "mistake")}${total}${replay.complete ? "" : " in the moves shown"}.`;
  });
  const perfect = isPair
    ? `With perfect play the first player's margin is ${signed(value)}.`
    : `Perfect play takes ${amount(value)} ${unit}.`;
  const output = replay.fault?.output;
  const blocks = [
    [
      `Game ${game}, board ${board}: ${seatsText(players)}`,
      boardText(record),
      ...(value === null ? [] : [perfect]),
      ...(replay.complete ? [] : [`Only the first ${counted(steps.length, "move")} are recorded.`]),
    ]
      .map(printable)
      .join("\n"),
    ...(display.drawsEveryMove
      ? [drawnSteps(replay)]
      : [start.includes("\n") && printableLines(start), steps.length > 0 && terminalGrid(grid)]),
    !replay.complete && "The game went on from here.",
    [endingOf(replay, unit), ...(value === null || steps.length === 0 ? [] : mistakes)].map(printable).join("\n"),
    output && `Its last output:\n${printableLines(output)}`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function refereeReplayText(replay: RefereeReplay): string {
  const { game, board, players, record, fault, command, cwd } = replay;
  const goThere = cwd === process.cwd() ? "" : `cd ${pasteable(shellWord(cwd))} && `;
  const blocks = [
    [`Game ${game}, board ${board}: ${seatsText(players)}`, boardText(record), endingOf(replay, "points")]
      .map(printable)
      .join("\n"),
    fault?.output && `The referee printed:\n${printableLines(fault.output)}`,
    `A referee program played it, so there are no moves to show. Play it again with:\n  ${goThere}${printable(command)}`,
  ];
  return blocks.filter(Boolean).join("\n\n");
}
