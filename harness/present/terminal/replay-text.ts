import { SEAT_NAMES } from "../../../games/game.ts";
import { boardText } from "../../base/board-text.ts";
import { amount, counted, signed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { pasteable, shellWord } from "../../base/shell.ts";
import type { RefereeReplay } from "../../commands/referee-replay.ts";
import type { Replay, ReplayStep } from "../../commands/replay.ts";
import type { GameFacts, ProgramGame, RulesGame } from "../../core/open-game.ts";
import { gridOf, terminalGrid } from "../grid.ts";

type Ending = Pick<Replay, "fault" | "reason" | "scores" | "players">;

/** How a game ended, in a sentence or two. */
export function endingOf({ fault, reason, scores, players }: Ending, game: GameFacts): string {
  const result = scores ? scoresText(players, scores, game) : "";
  if (!fault) return `${reason === "move-limit" ? "The limit of moves was reached. " : ""}${result}`;
  const forfeit = `${fault.strategy} forfeits (${reason}): ${fault.detail}.`;
  if (!scores) return forfeit;
  return `${forfeit} ${game.isOrderGiven ? "" : "It is last, whatever its seat scored. "}${result}`;
}

function scoresText(players: string[], scores: number[], { measure: { unit, best } }: GameFacts): string {
  if (players.length === 1) return `${players[0]} finished with ${amount(scores[0])} ${unit}.`;
  const order = players
    .map((player, seat) => ({ player, score: scores[seat] }))
    .sort((a, b) => (best === "lowest" ? a.score - b.score : b.score - a.score));
  if (players.length > 2)
    return `The end: ${order.map(({ player, score }) => `${player} ${amount(score)}`).join(", ")}.`;
  const [winner, loser] = order;
  if (winner.score === loser.score) return `A draw, ${amount(winner.score)} each.`;
  return `${winner.player} wins, ${amount(winner.score)} to ${amount(loser.score)}.`;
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

export function replayText(replay: Replay, rules: RulesGame): string {
  const {
    display,
    measure: { unit },
  } = rules;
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
    [endingOf(replay, rules), ...(value === null || steps.length === 0 ? [] : mistakes)].map(printable).join("\n"),
    output && `Its last output:\n${printableLines(output)}`,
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
