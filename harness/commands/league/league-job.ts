import { hashText } from "../../../games/random.ts";
import { type BatchResult, type BoardList, boardIn, boardList, type Work, workOnBoards } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { dealsOf } from "../../core/deals.ts";
import type { LeagueTallies } from "../../core/league-tallies.ts";
import { countBatch } from "../../core/ledger.ts";
import type { DataNames } from "../../core/reported-data.ts";
import { Tally } from "../../core/tally.ts";
import type { Job } from "../../execution/driver.ts";
import { leagueField } from "../../results/league/league-result.ts";
import { ratingModel } from "../../results/league/rate.ts";
import { isSettled, leaderOf, PLACED_BOARDS } from "../../statistics/league/ratings.ts";
import { type GameLog, wantedFor } from "../../store/game-log.ts";
import { activeIn } from "../../store/league-index.ts";
import { countingOf, type League, talliesOf } from "../../store/read-league.ts";
import { nextSlate, owedMatches, type PlannedMatch, type Roster } from "./next-slate.ts";

export interface LeagueProgress {
  games: number;
  leader: string | undefined;
}

export interface LeagueOrder {
  /** The boards of a league that has only so many: those of its file, or the game's deck. */
  listed: BoardList | undefined;
  /** Play ends when the league has this many games in all. */
  lastGame: number;
  stopsWhenSettled: boolean;
  onProgress?(progress: LeagueProgress): void;
}

/** Plays a league's matches for as long as its versions stay the same. */
export class LeagueJob implements Job {
  /** Once there is no more work, this says why. */
  whyDone: "budget" | "settled" | "no-boards" = "budget";
  private readonly league: League;
  private readonly log: GameLog;
  private readonly order: LeagueOrder;
  private readonly tallies: LeagueTallies;
  private readonly roster: Roster;
  private readonly boardsAtStart: number;
  private leader: string | undefined;

  constructor(league: League, log: GameLog, order: LeagueOrder) {
    const { index, game } = league;
    this.league = league;
    this.log = log;
    this.order = order;
    this.tallies = talliesOf(league);
    this.boardsAtStart = this.tallies.total.boards;
    this.roster = {
      active: activeIn(index),
      game,
      model: ratingModel(game, leagueField(league).ranking),
      boardsPerMatch: order.listed?.length ?? Infinity,
    };
  }

  nextWork(): Work[] {
    const { tallies, roster, order } = this;
    const played = tallies.total.boards;
    const boardsLeft = (order.lastGame - this.league.ledger.games) / roster.game.seating.match().games.length;
    if (boardsLeft <= 0) return this.done("budget");
    const ratings = roster.model.rate(tallies, roster.active);
    if (played > PLACED_BOARDS) this.leader = this.league.plan.entrants[leaderOf(ratings, roster.active)].label;
    if (
      order.stopsWhenSettled &&
      isSettled(ratings, roster.active) &&
      owedMatches(tallies, ratings, roster).length === 0
    ) {
      return this.done("settled");
    }
    const slate = nextSlate(tallies, ratings, roster, played - this.boardsAtStart, boardsLeft);
    if (slate.length === 0) return this.done("no-boards");

    const works: Work[] = [];
    let boardsBefore = played;
    for (const match of slate) {
      works.push(this.workOf(match, boardsBefore));
      boardsBefore += match.boards;
    }
    return works;
  }

  private done(why: LeagueJob["whyDone"]): Work[] {
    this.whyDone = why;
    return [];
  }

  /**
   * The league numbers its boards as they are played. If it has a list of boards, each group of versions starts at its
   * own place in that list, goes on where its last match ended, and wraps around at the end.
   */
  private workOf({ versions, boards }: PlannedMatch, boardsBefore: number): Work {
    const { plan, game } = this.league;
    const { listed } = this.order;
    const everyone = contestantsOf(plan);
    const shift = (hashText(versions.join()) >>> 0) + this.tallies.boardsOf(versions) - boardsBefore;
    return workOnBoards(game, {
      plan,
      contestants: versions.map((version) => everyone[version]),
      deals: dealsOf(game, listed?.length, shift),
      counting: countingOf(this.league.index),
      lineup: game.seating.match(),
      boards: listed && boardList(Infinity, (index) => boardIn(listed, (shift + index) % listed.length)),
      boardsBefore,
      boardCount: boards,
      wanted: wantedFor(game, this.log),
    });
  }

  take(result: BatchResult, work: Work): void {
    const versions = work.contestants.map(({ entrant }) => entrant);
    this.log.append(result, work, Math.max(...versions));
    countBatch(this.league.ledger, this.league.game, result, work);
    this.tallies.add(versions, new Tally(work.shape, result.tally));
  }

  keptNames(): DataNames {
    return this.league.ledger.reportedData.names;
  }

  showProgress(): void {
    this.order.onProgress?.({ games: this.league.ledger.games, leader: this.leader });
  }
}
