// Says how far `league play` has come and why it has ended, for the terminal and for the live page.

import { messageOf } from "../../games/input-error.ts";
import { explained } from "../base/errors.ts";
import { counted, fixed } from "../base/figures.ts";
import { printableLines } from "../base/printable.ts";
import { turneuCommand } from "../base/shell.ts";
import type { LeaguePlayed } from "../commands/league/play.ts";
import type { LeaguePlayRequest } from "../session/requests/league.ts";
import { playsListOnce } from "../store/read-league.ts";
import { timeLeft } from "./terminal/progress-text.ts";

/** What the status bar of the live page shows. */
export interface PlayStatus {
  state: "playing" | "finished" | "interrupted" | "failed";
  text: string;
  /** This is the share of the budget that is spent, if there is a budget. */
  share?: number;
}

export const CHECKING_STATUS: PlayStatus = { state: "playing", text: "Checking that the versions play as before." };

export function progressStatus(request: LeaguePlayRequest, played: number, elapsedMs: number): PlayStatus {
  const { league, games, limitMs } = request;
  if (games === undefined && limitMs === undefined) {
    const goal = playsListOnce(league) ? "every version has played every board" : "the top is settled";
    return { state: "playing", text: `Played ${counted(played, "game")}. Play goes on until ${goal}.` };
  }
  const share = Math.min(1, Math.max(played / (games ?? Infinity), elapsedMs / (limitMs ?? Infinity)));
  const count = games === undefined ? counted(played, "game") : `${fixed(played)} of ${counted(games, "game")}`;
  const left = share > 0 ? `, about ${timeLeft((elapsedMs / share - elapsedMs) / 1000)} left` : "";
  return { state: "playing", text: `Played ${count}${left}.`, share };
}

function budgetFlags({ games, limitMs }: LeaguePlayRequest): string {
  if (games === undefined) return "--for";
  return limitMs === undefined ? "--games" : "--games or --for";
}

function endingOf(request: LeaguePlayRequest, { ending, stalled }: LeaguePlayed): PlayStatus {
  switch (ending) {
    case "budget":
      return { state: "finished", text: `The budget of ${budgetFlags(request)} is spent.` };
    case "settled":
      return { state: "finished", text: "The top is settled. To play more games, add --games or --for." };
    case "no-boards":
      return { state: "finished", text: "Every match has had all the boards." };
    case "complete":
      return { state: "finished", text: "Every version has played every board." };
    case "interrupted":
      return { state: "interrupted", text: "Play was interrupted, and the games so far are saved." };
    case "stopped":
      return { state: "failed", text: `${stalled} timed out in game after game.` };
  }
}

function lastStatus({ league }: LeaguePlayRequest, { state, text }: PlayStatus, played: number): PlayStatus {
  const advice = `This page cannot be reloaded; for a lasting one, run: ${turneuCommand("report", league.files.folder)}`;
  return { state, text: printableLines(`${text}\nPlayed ${counted(played, "game")}. ${advice}`) };
}

export function endedStatus(request: LeaguePlayRequest, result: LeaguePlayed): PlayStatus {
  return lastStatus(request, endingOf(request, result), result.played);
}

export function errorStatus(request: LeaguePlayRequest, error: unknown, played: number): PlayStatus {
  return lastStatus(request, { state: "failed", text: `There was an error: ${messageOf(explained(error))}` }, played);
}

/** The last line in the terminal gives a reason only if the play has ended by itself, before any budget was spent. */
export function playedText(request: LeaguePlayRequest, result: LeaguePlayed): string {
  const played = `Played ${counted(result.played, "game")}.`;
  const { state, text } = endingOf(request, result);
  return state === "finished" && result.ending !== "budget" ? `${played} ${text}` : played;
}

export function stalledText(label: string): string {
  return `Stopped: ${label} timed out in game after game. Retire it, or play on with --max-timeouts 0.`;
}
