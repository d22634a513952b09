// Everything that a tournament has shown, as data. It follows from the ledger alone.

import { ENTRANT, type Tally } from "../core/tally.ts";
import { stagesSoFar, type Tournament, totalOf } from "../core/tournament.ts";
import type { Estimate } from "../statistics/interval.ts";
import { pairLead } from "../statistics/lead.ts";
import { ratingOf } from "../statistics/ratings.ts";
import { type ComparisonFindings, comparisonOf } from "./comparison.ts";
import { type Field, fieldOf } from "./field.ts";
import { fitTournament } from "./fit.ts";
import { headlineOf, type Leads } from "./headline.ts";
import { bracketRows, roundsReached } from "./knockout.ts";
import { scaled } from "./merit.ts";
import {
  abandonedTablesNotes,
  busyNotes,
  disagreementNotes,
  forfeitsNotes,
  moveLimitNotes,
  type Note,
  repeatsNotes,
  unpairedNotes,
} from "./notes.ts";
import { type FirstFault, firstFaultsOf, type ResultTables, tablesOf } from "./tables.ts";

export interface TournamentResults {
  field: Field;
  tables: ResultTables;
  comparison?: ComparisonFindings;
  headline: string;
  notes: Note[];
  faults: FirstFault[];
  /** Whether the figures are certain to be exact, so that their intervals mean nothing. */
  isExact: boolean;
  games: number;
  boards: number;
  distinctBoards: number;
  /** How often a game was begun again because a bot had to wait for a core. */
  replayedGames: number;
}

/** The two ratings of a comparison are half its lead each. Pairs that do not vary give no interval. */
function halvesOf(lead: Estimate): Estimate[] {
  const shown = lead.low === lead.high ? { value: lead.value } : lead;
  return [scaled(shown, 1 / 2), scaled(shown, -1 / 2)];
}

/** The two who meet in a comparison are rated from its pairs, and everyone else from one joint fit. */
function eloOf(tournament: Tournament, stages: Tally[], total: Tally) {
  const { schedule, plan, ledger } = tournament;
  if (schedule.test && plan.entrants.length === 2) {
    const { value, low, high } = pairLead(ledger.pairs.counts);
    return { ratings: halvesOf({ value, low, high }), lead: () => ({ value, low, high }) };
  }
  const fitted = fitTournament(tournament, stages, total);
  const boards = stages[0]?.boards ?? 0;
  return {
    ratings: plan.entrants.map((_, entrant) => ratingOf(fitted, boards, entrant)),
    lead: (a: number, b: number) => ratingOf(fitted, boards, a, b),
  };
}

function leadsOf(
  { plan, schedule }: Tournament,
  field: Field,
  total: Tally,
  eloLead: (a: number, b: number) => Estimate,
): Leads {
  const placeOf = (label: string) => field.labels.indexOf(label);
  const isEveryBoard = schedule.coverage === "deck" && total.boards === schedule.boards;
  return {
    hasFinishedGames: field.labels.some((_, entrant) => total.of("entrants", entrant)[ENTRANT.finished] > 0),
    hasUnevenOpponents: schedule.format === "gauntlet" && field.labels.length > 2,
    of: (a, b) => (field.ranking.isMean ? total.worth().lead(placeOf(a), placeOf(b)) : eloLead(placeOf(a), placeOf(b))),
    isExact: (label) => isEveryBoard && total.sections.randomGames[placeOf(label)] === 0,
    mayHideRandomness: (label) => plan.entrants[placeOf(label)].source.kind !== "built-in",
  };
}

/** `isOver` says whether all its games have been played. */
export function resultsOf(tournament: Tournament, isOver: boolean): TournamentResults {
  const { schedule, ledger, game, plan } = tournament;
  const field = fieldOf(tournament);
  const stages = stagesSoFar(tournament);
  const total = totalOf(tournament, stages);
  const elo = eloOf(tournament, stages, total);
  const leads = leadsOf(tournament, field, total, elo.lead);
  const strengths = elo.ratings.map((rating, entrant) => ({
    rating,
    worth: field.ranking.isMean ? total.worth().estimate(entrant) : undefined,
  }));
  const bracket = schedule.format === "knockout" ? bracketRows(tournament, field.labels) : undefined;
  const evidence = {
    total,
    strengths,
    hasOpponents: schedule.test !== undefined,
    reportedData: ledger.reportedData,
    roundsReached: bracket && roundsReached(bracket, field.labels),
  };
  const tables = { ...tablesOf(field, evidence), bracket };
  const comparison = schedule.test && comparisonOf(tournament, schedule.test, elo.lead(0, 1), tables);

  const boards = stages[0]?.boards ?? 0;
  const distinctBoards = ledger.distinct.boards.count(boards);
  const replayedGames = total.sections.replays.reduce((sum, count) => sum + count, 0);
  // In a comparison, any further rows are the opponents of the two.
  const competitors = schedule.test ? tables.leaderboard.slice(0, 2) : tables.leaderboard;
  return {
    field,
    tables,
    comparison,
    headline: comparison?.figures.sentence ?? headlineOf(field, tables, leads, isOver),
    notes: [
      ...repeatsNotes(game, ledger, distinctBoards),
      ...disagreementNotes(field, { ...tables, leaderboard: competitors }, total),
      ...forfeitsNotes(field, tables, total),
      ...abandonedTablesNotes(field, total),
      ...unpairedNotes(game),
      ...moveLimitNotes(total),
      ...busyNotes(replayedGames, plan.limits),
    ],
    faults: firstFaultsOf(field, ledger, total),
    isExact: !schedule.test && field.labels.every((label) => leads.isExact(label) && !leads.mayHideRandomness(label)),
    games: ledger.games,
    boards,
    distinctBoards,
    replayedGames,
  };
}
