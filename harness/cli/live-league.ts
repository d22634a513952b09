// Shows `league play --serve` in a browser: how far the play is, and why it has ended.

import { messageOf } from "../../games/input-error.ts";
import { explained } from "../base/errors.ts";
import { counted, fixed } from "../base/figures.ts";
import { printableLines } from "../base/printable.ts";
import { turneuCommand } from "../base/shell.ts";
import type { LeaguePlayed } from "../commands/league/play.ts";
import { now } from "../core/clock.ts";
import { livePage, type PlayStatus } from "../present/report/live-page.ts";
import { timeLeft } from "../present/terminal/progress-text.ts";
import type { LeaguePlayRequest } from "../session/requests/league.ts";
import { playsListOnce } from "../store/read-league.ts";
import { PageServer } from "./serve-page.ts";

function budgetFlags({ games, limitMs }: LeaguePlayRequest): string {
  if (games === undefined) return "--for";
  return limitMs === undefined ? "--games" : "--games or --for";
}

function endingOf({ ending, stalled }: LeaguePlayed, request: LeaguePlayRequest): PlayStatus {
  switch (ending) {
    case "budget":
      return { state: "finished", text: `The budget of ${budgetFlags(request)} is spent.` };
    case "settled":
      return { state: "finished", text: "The top of the table is settled." };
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

export class LiveLeague {
  private readonly request: LeaguePlayRequest;
  private readonly server: PageServer;
  private readonly gamesBefore: number;
  private beganAt: number | undefined;
  private ending: PlayStatus | undefined;

  constructor(request: LeaguePlayRequest) {
    this.request = request;
    this.gamesBefore = request.league.ledger.games;
    const draw = livePage(request.league);
    this.server = new PageServer(() => draw(this.ending ?? this.progress()));
  }

  /** Returns the page's address. */
  listen(port: number): Promise<string> {
    return this.server.listen(port);
  }

  /** Starts the clock of `--for`. */
  begin(): void {
    this.beganAt = now();
  }

  finish(result: LeaguePlayed): Promise<void> {
    return this.close(endingOf(result, this.request));
  }

  fail(error: unknown): Promise<void> {
    return this.close({ state: "failed", text: `There was an error: ${messageOf(explained(error))}` });
  }

  private get played(): number {
    return this.request.league.ledger.games - this.gamesBefore;
  }

  private close({ state, text }: PlayStatus): Promise<void> {
    const report = turneuCommand("report", this.request.league.files.folder);
    const advice = `This page cannot be reloaded; for a lasting one, run: ${report}`;
    this.ending = { state, text: printableLines(`${text}\nPlayed ${counted(this.played, "game")}. ${advice}`) };
    return this.server.close();
  }

  private progress(): PlayStatus {
    if (this.beganAt === undefined) return { state: "playing", text: "Checking that the versions play as before." };
    const { league, games, limitMs } = this.request;
    const { played } = this;
    if (games === undefined && limitMs === undefined) {
      const goal = playsListOnce(league) ? "every version has played every board" : "the top is settled";
      return { state: "playing", text: `Played ${counted(played, "game")}. Play goes on until ${goal}.` };
    }
    const elapsedMs = now() - this.beganAt;
    const share = Math.min(1, Math.max(played / (games ?? Infinity), elapsedMs / (limitMs ?? Infinity)));
    const count = games === undefined ? counted(played, "game") : `${fixed(played)} of ${counted(games, "game")}`;
    const left = share > 0 ? `, about ${timeLeft((elapsedMs / share - elapsedMs) / 1000)} left` : "";
    return { state: "playing", text: `Played ${count}${left}.`, share };
  }
}
