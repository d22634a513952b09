// The standings of a league in which each version plays each board once. A new best score changes every version's
// relative score, so the games are counted afresh, as if they were those of a run.

import { emptyLedger } from "../../core/ledger.ts";
import { addRefereedGame, noReportedData } from "../../core/reported-data.ts";
import { Scorer } from "../../core/scorer.ts";
import { Tally } from "../../core/tally.ts";
import { shapeOf, type Tournament } from "../../core/tournament.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import type { Ratings } from "../../statistics/ratings.ts";
import { GameReader } from "../../store/game-reader.ts";
import { readGames, type StoredGame } from "../../store/read-games.ts";
import type { League } from "../../store/read-league.ts";
import { fitTournament } from "../fit.ts";
import { resultsOf, type TournamentResults } from "../tournament-results.ts";
import { boardFilter, noSuchBoards } from "./where.ts";

function boardsOf(league: League): StoredGame[][] {
  const boards: StoredGame[][] = [];
  for (const row of readGames(league)) {
    boards[row.board - 1] ??= [];
    boards[row.board - 1].push({ ...row, moves: "" });
  }
  return boards;
}

export interface ListStandings {
  results: TournamentResults;
  /** These are the means that count, signed so that more is better. They are undefined if wins count. */
  means: LeagueRatings | undefined;
  /** The ratings that count, which are the means or else Elo. */
  ratings: Ratings;
  /** This counts the boards that each version has played. */
  boards: number[];
}

function meansOf(total: Tally): LeagueRatings {
  const worth = total.worth();
  const versions = Array.from({ length: total.shape.entrants }, (_, version) => version);
  return {
    values: versions.map((version) => worth.mean(version)),
    covariance: versions.map((a) => Float64Array.from(versions, (b) => worth.covariance(a, b))),
    boards: versions.map((version) => worth.games(version)),
    eloPerUnit: Number.NaN,
  };
}

/** `where` has conditions on the traits of the boards that count. */
export function listStandings(league: League, where: string | undefined): ListStandings {
  const { plan, game, index } = league;
  const reader = new GameReader(league);
  const boards = boardsOf(league).filter(where === undefined ? () => true : boardFilter(reader, where));
  if (where !== undefined && boards.length === 0) throw noSuchBoards(where);
  const { firstFaults, reportedData } = league.ledger;
  const ledger = { ...emptyLedger(), firstFaults, reportedData: noReportedData(reportedData.names) };
  const schedule = { format: "round-robin", boards: boards.length, rankBy: index.rankBy } as const;
  const tournament: Tournament = { plan, game, schedule, ledger };
  const total = new Tally(shapeOf(tournament));
  const scorer = new Scorer(total, game);
  for (const rows of boards) {
    scorer.addBoard(reader.playedBoard(rows));
    for (const row of rows) addRefereedGame(ledger.reportedData, game, reader.figures(row), { games: rows.length });
    ledger.games += rows.length;
  }
  ledger.stages.push(total);
  const results = resultsOf(tournament, false);
  const means = index.rankBy === "wins" ? undefined : meansOf(total);
  if (means) return { results, means, ratings: means, boards: means.boards };
  const ratings = fitTournament(tournament, ledger.stages, total);
  const hasGames = (label: string) => results.tables.leaderboard.some((row) => row.strategy === label && row.games > 0);
  return { results, means, ratings, boards: results.field.labels.map((label) => (hasGames(label) ? total.boards : 0)) };
}
