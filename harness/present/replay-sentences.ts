// The sentences of a replay, which the terminal and the viewer share. Names in them are not escaped yet.

import { SEAT_NAMES } from "../../games/game.ts";
import { costText } from "../base/cost-text.ts";
import { amount } from "../base/figures.ts";
import type { Forfeit, Replay, ReplayStep } from "../commands/replay.ts";
import type { GameFacts } from "../core/open-game.ts";

type Ending = Pick<Replay, "fault" | "reason" | "scores" | "players">;

/** Says how a game ended, apart from who forfeited it. */
export function resultText({ fault, reason, scores, players }: Ending, game: GameFacts): string {
  const result = scores ? scoresText(players, scores, game) : "";
  if (!fault) return `${reason === "move-limit" ? "The limit of moves was reached. " : ""}${result}`;
  if (!scores || game.isOrderGiven) return result;
  return `A bot that forfeits is last, whatever its seat scored. ${result}`;
}

/** Says how a game ended, beginning with its forfeit if there was one. */
export function endingOf(ending: Ending, game: GameFacts): string {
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

export function moverText({ seat, standIn }: ReplayStep, players: string[]): string {
  if (seat === "chance") return seat;
  return standIn ? `${players[seat]}'s stand-in` : players[seat];
}

/** Says what happened in a step, in the game's own words if it has any. */
export function stepText(step: ReplayStep, players: string[]): string {
  if (step.sentence) return step.standIn ? `${step.sentence} (A stand-in made this move.)` : step.sentence;
  return step.seat === "chance" ? `Chance gives ${step.move}` : `${moverText(step, players)} plays ${step.move}`;
}
