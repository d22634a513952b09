import { type BatchResult, type BoardList, type Work, workOnBoards } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { dealsOf } from "../../core/deals.ts";
import type { LeagueTallies } from "../../core/league-tallies.ts";
import { countBatch } from "../../core/ledger.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { DataNames } from "../../core/reported-data.ts";
import { Tally } from "../../core/tally.ts";
import type { Job } from "../../execution/driver.ts";
import type { Session } from "../../session/session.ts";
import { type GameLog, wantedFor } from "../../store/game-log.ts";
import { activeIn } from "../../store/league-index.ts";
import { countingOf, type League, talliesOf } from "../../store/read-league.ts";
import type { LeagueOrder } from "./league-job.ts";

/** A league without a list of its own has this many boards. */
const USUAL_BOARDS = 100;

export function listOf({ boardsFile, game }: Session): BoardList {
  return boardsFile?.boards ?? generatedBoards(game, Math.min(USUAL_BOARDS, game.deckSize() ?? Infinity));
}

/** The versions in play that have boards of the list left. */
export function unfinishedVersions(league: League, list: BoardList): number[] {
  const tallies = talliesOf(league);
  return activeIn(league.index).filter((version) => tallies.boardsOf([version]) < list.length);
}

/** Has each version of a league play those boards of the list that it has not played yet. */
export class ListJob implements Job {
  whyDone: "budget" | "complete" = "complete";
  private readonly league: League;
  private readonly log: GameLog;
  private readonly list: BoardList;
  private readonly order: LeagueOrder;
  private readonly tallies: LeagueTallies;

  constructor(league: League, log: GameLog, list: BoardList, order: LeagueOrder) {
    this.league = league;
    this.log = log;
    this.list = list;
    this.order = order;
    this.tallies = talliesOf(league);
  }

  /** One version plays at a time, so that no two use a tester's files for the same seed at once. */
  nextWork(): Work[] {
    const { league, list, tallies } = this;
    const { plan, game, ledger, index } = league;
    const played = (version: number) => tallies.boardsOf([version]);
    // The version that has come furthest goes on, so whoever plays a board first does so in the order of the list.
    const [version] = unfinishedVersions(league, list).sort((a, b) => played(b) - played(a));
    if (version === undefined) return [];
    const furthest = Math.max(...plan.entrants.map((_, other) => played(other)));
    const playsNewBoards = played(version) === furthest;
    // A board's row is written when it is first played, so one work must not mix known boards with new ones.
    const lastBoard = playsNewBoards ? list.length : furthest;
    const boardCount = Math.min(lastBoard - played(version), this.order.lastGame - ledger.games);
    if (boardCount <= 0) {
      this.whyDone = "budget";
      return [];
    }
    const work = workOnBoards(game, {
      plan,
      contestants: [contestantsOf(plan)[version]],
      deals: dealsOf(game, undefined),
      counting: countingOf(index),
      lineup: { games: [[0]] },
      boards: list,
      boardsBefore: played(version),
      boardCount,
      wanted: { ...wantedFor(game, this.log), boardRows: playsNewBoards },
    });
    return [{ ...work, firstGame: ledger.games + 1 }];
  }

  take(result: BatchResult, work: Work): void {
    const [{ entrant }] = work.contestants;
    this.log.append(result, work, entrant);
    countBatch(this.league.ledger, this.league.game, result, work);
    this.tallies.add([entrant], new Tally(work.shape, result.tally));
  }

  keptNames(): DataNames {
    return this.league.ledger.reportedData.names;
  }

  showProgress(): void {
    this.order.onProgress?.({ games: this.league.ledger.games, leader: undefined });
  }
}
