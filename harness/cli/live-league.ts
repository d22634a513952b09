// Keeps the live page of `league play --serve` up to date while the league is played.

import type { LeaguePlayed } from "../commands/league/play.ts";
import { now } from "../core/clock.ts";
import { CHECKING_STATUS, endedStatus, errorStatus, type PlayStatus, progressStatus } from "../present/league-play.ts";
import { livePage } from "../present/report/live-page.ts";
import type { LeaguePlayRequest } from "../session/requests/league.ts";
import { PageServer } from "./serve-page.ts";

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
    return this.close(endedStatus(this.request, result));
  }

  fail(error: unknown): Promise<void> {
    return this.close(errorStatus(this.request, error, this.played));
  }

  private get played(): number {
    return this.request.league.ledger.games - this.gamesBefore;
  }

  private close(ending: PlayStatus): Promise<void> {
    this.ending = ending;
    return this.server.close();
  }

  private progress(): PlayStatus {
    if (this.beganAt === undefined) return CHECKING_STATUS;
    return progressStatus(this.request, this.played, now() - this.beganAt);
  }
}
