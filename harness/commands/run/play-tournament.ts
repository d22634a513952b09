import { type BatchResult, type Work, workOnBoards } from "../../core/batch.ts";
import { LeadReader } from "../../core/board-lead.ts";
import { type Contestant, contestantsOf } from "../../core/contestant.ts";
import { dealsOf } from "../../core/deals.ts";
import type { PlainRecord } from "../../core/game-record.ts";
import { isTester } from "../../core/open-game.ts";
import type { DataNames } from "../../core/reported-data.ts";
import { Scoresheet } from "../../core/scoresheet.ts";
import {
  addToStage,
  boardOf,
  headToHeadOf,
  lineupOf,
  plannedGames,
  rankingOf,
  type Tournament,
} from "../../core/tournament.ts";
import type { Job } from "../../execution/driver.ts";
import type { TestState } from "../../statistics/sequential.ts";
import { type GameLog, wantedFor } from "../../store/game-log.ts";
import { gameResultOf, type TournamentGame } from "../game-result.ts";
import { nextStage, testStateOf } from "./stages.ts";

export interface RunProgress {
  games: number;
  /** A comparison may stop before it has played this many. */
  plannedGames: number;
  test?: TestState;
}

export interface RunHooks {
  /** Aborting it ends the run early, in a state that can be resumed. */
  signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
  /** This is called with each game that is played now, in order. */
  onGame?(game: TournamentGame): void;
}

export function contestantsIn({ plan, schedule }: Tournament): Contestant[] {
  const contestants = contestantsOf(plan);
  // Two who never meet are better compared if their opponents use the same random numbers against both.
  if (schedule.test && contestants.length > 2) contestants[0].seedKey = contestants[1].seedKey;
  return contestants;
}

/** Plays what remains of a tournament, stage by stage. Without a log, its games are only counted. */
export class TournamentJob implements Job {
  private readonly tournament: Tournament;
  private readonly log: GameLog | undefined;
  private readonly hooks: RunHooks;
  /** This reads the first entrant's lead on each board. Only a comparison needs that. */
  private readonly leads: LeadReader | undefined;
  private stage = 0;
  forfeitsStalled = false;

  constructor(tournament: Tournament, log?: GameLog, hooks: RunHooks = {}) {
    const { schedule, game } = tournament;
    this.tournament = tournament;
    this.log = log;
    this.hooks = hooks;
    this.leads = schedule.test && new LeadReader(lineupOf(tournament).games, game.seating, rankingOf(tournament));
  }

  nextWork(): Work[] {
    const { tournament, leads } = this;
    const { plan, game, schedule, ledger, boards } = tournament;
    const stage = nextStage(tournament);
    if (!stage) return [];
    this.stage = stage.index;

    const wanted = { ...wantedFor(game, this.log), sheet: leads !== undefined };
    if (this.hooks.onGame) wanted.records = "moves";
    // A knockout's later rounds play the boards of the first again.
    if (stage.index > 0) wanted.boardRows = false;
    const contestants = contestantsIn(tournament);
    const whole = workOnBoards(game, {
      plan,
      contestants,
      counting: schedule,
      deals: dealsOf(game, boards ? undefined : game.deckSize()),
      lineup: stage.lineup,
      boards,
      boardsBefore: 0,
      boardCount: schedule.boards,
      wanted,
    });
    // A board may take very long, so a batch need only keep a pair or a table together, unless a test goes by whole
    // boards.
    // A tester's files are often named by the seed, so two solvers must not play one seed at the same time.
    const grain = leads || isTester(game) ? whole.grain : game.players;
    return [{ ...whole, from: stage.gamesDone, firstGame: ledger.games + 1, grain }];
  }

  /**
   * A comparison stops after the board that decides its test. Boards count in order, so the workers do not change where
   * that is.
   */
  stoppingPoint(result: BatchResult): number | undefined {
    const { tournament, leads } = this;
    const { test } = tournament.schedule;
    if (!test || !leads) return undefined;
    const match = headToHeadOf(tournament, structuredClone(tournament.ledger.pairs));
    let end = result.from;
    for (const lead of leads.readAll(new Scoresheet(tournament.game, result.sheet))) {
      match.add(lead);
      end += leads.games.length;
      if (match.state(test).accepted) return end;
    }
    return undefined;
  }

  take(result: BatchResult, work: Work): void {
    const { tournament, leads, hooks } = this;
    this.log?.append(result, work);
    addToStage(tournament, this.stage, result, work);
    if (leads) {
      const match = headToHeadOf(tournament);
      for (const lead of leads.readAll(new Scoresheet(tournament.game, result.sheet))) match.add(lead);
    }
    if (hooks.onGame) for (const record of result.records) hooks.onGame(this.gameOf(record));
  }

  hasEnough(): boolean {
    return Boolean(testStateOf(this.tournament)?.accepted);
  }

  keptNames(): DataNames {
    return this.tournament.ledger.reportedData.names;
  }

  showProgress(): void {
    const { tournament } = this;
    this.hooks.onProgress?.({
      games: tournament.ledger.games,
      plannedGames: plannedGames(tournament),
      test: testStateOf(tournament),
    });
  }

  private gameOf(record: PlainRecord): TournamentGame {
    const { tournament } = this;
    return {
      game: record.number,
      boardNumber: record.boardNumber,
      players: record.seats.map(({ entrant }) => tournament.plan.entrants[entrant].label),
      ...gameResultOf(tournament.game, boardOf(tournament, record.boardNumber), record),
    };
  }
}
