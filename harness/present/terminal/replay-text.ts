import { SEAT_NAMES } from "../../../games/game.ts";
import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { amount, counted, signed } from "../../base/figures.ts";
import { printable, printableLines } from "../../base/printable.ts";
import { pasteable, shellWord } from "../../base/shell.ts";
import type { RefereeReplay } from "../../commands/referee-replay.ts";
import type { Forfeit, Replay, ReplayStep } from "../../commands/replay.ts";
import type { GameFacts, ProgramGame, RulesGame } from "../../core/open-game.ts";
import { gridOf, terminalGrid } from "../grid.ts";

type Ending = Pick<Replay, "fault" | "reason" | "scores" | "players">;

/** How a game ended, apart from who forfeited it. */
export function resultText({ fault, reason, scores, players }: Ending, game: GameFacts): string {
  const result = scores ? scoresText(players, scores, game) : "";
  if (!fault) return `${reason === "move-limit" ? "The limit of moves was reached. " : ""}${result}`;
  if (!scores || game.isOrderGiven) return result;
  return `A bot that forfeits is last, whatever its seat scored. ${result}`;
}

/** How a game ended, in a sentence or two. */
function endingOf(ending: Ending, game: GameFacts): string {
  const { fault, reason } = ending;
  const result = resultText(ending, game);
  return fault ? `${fault.strategy} forfeits (${reason}): ${fault.detail}. ${result}`.trimEnd() : result;
}

export function forfeitText({ seat, reason, detail }: Forfeit, players: string[]): string {
  return `${players[seat]} forfeits (${reason}): ${detail}.`;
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

export function seatsText(players: string[]): string {
  return players.length === 1
    ? players[0]
    : players.map((player, seat) => `${player} (${SEAT_NAMES[seat]})`).join(players.length === 2 ? " against " : ", ");
}

/** Says what a mistake cost, and what would have been best. It is empty for any other step. */
export function mistakeText({ regret, best }: ReplayStep, unit: string): string {
  return regret ? `Mistake: it cost ${costText(regret, unit)}; the best move was ${best}.` : "";
}

function moverText({ seat, standIn }: ReplayStep, players: string[]): string {
  if (seat === "chance") return seat;
  return standIn ? `${players[seat]}'s stand-in` : players[seat];
}

/** Says what happened in a step, in the game's own words if it has any. */
export function stepText(step: ReplayStep, players: string[]): string {
  if (step.sentence) return step.standIn ? `${step.sentence} (A stand-in made this move.)` : step.sentence;
  return step.seat === "chance" ? `Chance gives ${step.move}` : `${moverText(step, players)} plays ${step.move}`;
}

/** A drawing of each new position under the move that led to it. */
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

/** A line for each move, with its notation and its sentence. A grid would cut the sentences short. */
function toldSteps({ steps, players }: Replay, unit: string): string {
  const lines = steps.flatMap((step) => {
    const scores = players.length > 1 ? ` (${step.scores.map(amount).join(" to ")})` : "";
    const line = `${step.number}. ${step.move}: ${stepText(step, players)}${scores}`;
    return step.regret ? [line, `   ${mistakeText(step, unit)}`] : [line];
  });
  return lines.map(printable).join("\n");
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
  const hasSentences = steps.some(({ sentence }) => sentence);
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
    steps.some(({ regret }) => regret) && {
      title: "mistake",
      text: true,
      cell: ({ regret, best }) => (regret ? `cost ${costText(regret, unit)}, best was ${best}` : ""),
    },
  ]);
  const mistakes = players.map((player, seat) => {
    const costs = steps.flatMap((step) => (step.seat === seat && step.regret ? step.regret : []));
    if (!replay.complete && replay.regrets?.[seat])
      return `${player}'s mistakes cost ${costText(replay.regrets[seat], unit)} in the whole game.`;
    const total =
      costs.length > 0
        ? `, which cost ${costText(
            costs.reduce((sum, cost) => sum + cost),
            unit,
          )}`
        : "";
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
      ? [drawnSteps(replay, unit)]
      : [
          start.includes("\n") && printableLines(start),
          steps.length > 0 && (hasSentences ? toldSteps(replay, unit) : terminalGrid(grid)),
        ]),
    !replay.complete && "The game went on from here.",
    [endingOf(replay, rules), ...(value === null || steps.length === 0 ? [] : mistakes)].map(printable).join("\n"),
    output && `Its last output:\n${printableLines(output)}`,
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
