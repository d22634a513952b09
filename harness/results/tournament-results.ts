// Everything that a tournament has shown, as data. It follows from the ledger alone.

import type { Tally } from "../core/tally.ts";
import { headToHeadOf, stagesSoFar, type Tournament, totalOf } from "../core/tournament.ts";
import type { Estimate } from "../statistics/interval.ts";
import { ratingOf } from "../statistics/ratings.ts";
import { type ComparisonFindings, comparisonOf, leadInPairs } from "./comparison.ts";
import { type Field, fieldOf } from "./field.ts";
import { fitTournament } from "./fit.ts";
import { headlineOf } from "./headline.ts";
import { bracketRows, roundsReached } from "./knockout.ts";
import { busyNotes, disagreementNotes, forfeitsNotes, type Note, repeatsNotes } from "./notes.ts";
import { type FirstFault, firstFaultsOf, type ResultTables, tablesOf } from "./tables.ts";

export interface TournamentResults {
  field: Field;
  tables: ResultTables;
  comparison?: ComparisonFindings;
  headline: string;
  notes: Note[];
  faults: FirstFault[];
  games: number;
  boards: number;
  distinctBoards: number;
  /** How often a game was begun again because a bot had to wait for a core. */
  replayedGames: number;
}

/** The two ratings of a comparison are half its lead each, so that both have the same interval. */
function halvesOf({ value, low, high }: Estimate): Estimate[] {
  if (low === undefined || high === undefined || low === high) return [{ value: value / 2 }, { value: -value / 2 }];
  return [
    { value: value / 2, low: low / 2, high: high / 2 },
    { value: -value / 2, low: -high / 2, high: -low / 2 },
  ];
}

/** Each entrant's rating, and for a comparison the lead of the first over the second. */
function rate(tournament: Tournament, stages: Tally[], total: Tally): { ratings: Estimate[]; lead?: Estimate } {
  const { schedule, game, plan } = tournament;
  if (schedule.test && game.seating.kind !== "table") {
    const lead = leadInPairs(headToHeadOf(tournament));
    return { ratings: halvesOf(lead), lead };
  }
  const fitted = fitTournament(tournament, stages, total);
  const boards = stages[0]?.boards ?? 0;
  const ratings = plan.entrants.map((_, entrant) => ratingOf(fitted, boards, entrant));
  return { ratings, lead: schedule.test && ratingOf(fitted, boards, 0, 1) };
}

/** `isOver` says whether all its games have been played. */
export function resultsOf(tournament: Tournament, isOver: boolean): TournamentResults {
  const { schedule, ledger, game, plan } = tournament;
  const field = fieldOf(tournament);
  const stages = stagesSoFar(tournament);
  const total = totalOf(tournament, stages);
  const { ratings, lead } = rate(tournament, stages, total);
  const bracket = schedule.format === "knockout" ? bracketRows(tournament, field.labels) : undefined;
  const evidence = {
    total,
    ratings,
    refereeData: ledger.refereeData,
    roundsReached: bracket && roundsReached(bracket, field.labels),
  };
  const tables = { ...tablesOf(field, evidence), bracket };
  const comparison =
    schedule.test && lead && comparisonOf(field, headToHeadOf(tournament), schedule.test, lead, tables);

  const boards = stages[0]?.boards ?? 0;
  const distinctBoards = ledger.distinct.boards.count(boards);
  const replayedGames = total.sections.replays.reduce((sum, count) => sum + count, 0);
  return {
    field,
    tables,
    comparison,
    headline: comparison?.figures.sentence ?? headlineOf(field, tables, ledger.games, isOver),
    notes: [
      ...repeatsNotes(game, ledger, distinctBoards),
      ...disagreementNotes(field, tables, total),
      ...forfeitsNotes(field, tables),
      ...busyNotes(replayedGames, plan.limits),
    ],
    faults: firstFaultsOf(field, ledger, total),
    games: ledger.games,
    boards,
    distinctBoards,
    replayedGames,
  };
}
