// Chooses a league's next matches. They are planned a slate at a time, since the ratings are fitted again for each
// slate.

import type { LeagueTallies } from "../../core/league-tallies.ts";
import type { Pairing } from "../../core/lineup.ts";
import type { GameFacts } from "../../core/open-game.ts";
import { pairingIndex } from "../../core/tally.ts";
import type { RatingModel } from "../../results/league/rate.ts";
import { chooseMatches, type MatchRequest } from "../../statistics/league/choose-matches.ts";
import { isSettled, type LeagueRatings, PLACED_BOARDS } from "../../statistics/league/ratings.ts";

const MAX_MATCHES = 12;
/** A slate has this share of the boards played since the versions last changed, so that planning costs little. */
const GROWTH = 0.12;
/**
 * Under a budget, slates double until they have this share of it. Smaller ones cost time and change nothing in the end.
 */
const BUDGET_SHARE = 1 / 25;
const LEAST_BOARDS = 2;
/** This many of the best versions must all have met each other. */
const BEST_FEW = 5;
/** Owed matches wait until they cost at most one part in this many of all boards, or until the top is settled. */
const OWED_SHARE = 20;

/** What the schedule needs to know of a league. */
export interface Roster {
  /** The versions that are not retired. */
  active: number[];
  game: GameFacts;
  model: RatingModel;
  /** How many boards a match can play. It is infinite unless the league has a list of them. */
  boardsPerMatch: number;
}

export interface PlannedMatch {
  versions: number[];
  boards: number;
}

const ascending = (versions: number[]) => versions.toSorted((a, b) => a - b);

/** Where a version's own total counts, everyone meets everyone alike, beginning with those who have met least. */
function evenMatches({ total }: LeagueTallies, { among, size, count, boardsEach, canMeet }: MatchRequest): number[][] {
  const pairs = among.flatMap((a) => among.filter((b) => a < b).map((b): Pairing => [a, b]));
  const met = new Map(pairs.map(([a, b]) => [pairingIndex(a, b), total.results(a, b).games]));
  const between = (a: number, b: number) => met.get(pairingIndex(Math.min(a, b), Math.max(a, b))) ?? 0;
  const matches: number[][] = [];
  for (const pair of pairs.sort((one, other) => between(...one) - between(...other))) {
    const chosen: number[] = [...pair];
    const familiarity = (version: number) => chosen.reduce((sum, other) => sum + between(version, other), 0);
    while (chosen.length < size) {
      const others = among.filter((version) => !chosen.includes(version));
      chosen.push(others.sort((a, b) => familiarity(a) - familiarity(b))[0]);
    }
    const versions = ascending(chosen);
    if (!canMeet(versions, matches.filter((match) => match.join() === versions.join()).length)) continue;
    for (const a of versions) {
      for (const b of versions) if (a < b) met.set(pairingIndex(a, b), between(a, b) + size * boardsEach);
    }
    matches.push(versions);
    if (matches.length === count) break;
  }
  return matches;
}

/**
 * Lists the matches that are still owed. Ratings can settle on a chain of results and miss a cycle, so the leader must
 * meet everyone, and the best few must meet each other.
 */
export function owedMatches(
  tallies: LeagueTallies,
  { values }: LeagueRatings,
  { active, game, boardsPerMatch }: Roster,
): number[][] {
  const order = active.toSorted((a, b) => values[b] - values[a]);
  const pairs = order.slice(0, BEST_FEW).flatMap((a, place) => {
    const rivals = order.slice(place + 1, place === 0 ? undefined : BEST_FEW);
    return rivals.filter((b) => tallies.total.results(a, b).games < PLACED_BOARDS * game.players).map((b) => [a, b]);
  });
  // Any further seats go to the best of the other versions.
  const matches = pairs.map((pair) => ascending([...new Set([...pair, ...order])].slice(0, game.seating.matchSize)));
  return matches.filter((versions) => tallies.boardsOf(versions) < boardsPerMatch);
}

function slateSize(recent: number, boardsLeft: number): number {
  const early = Number.isFinite(boardsLeft) ? Math.min(recent, (recent + boardsLeft) * BUDGET_SHARE) : 0;
  return Math.min(Math.max(GROWTH * recent, early), boardsLeft);
}

/** Returns the owed matches if it is time to play them, and else none. */
function dueMatches(tallies: LeagueTallies, ratings: LeagueRatings, roster: Roster): number[][] {
  if (roster.active.some((version) => ratings.boards[version] < PLACED_BOARDS)) return [];
  const owed = owedMatches(tallies, ratings, roster);
  const areCheap = OWED_SHARE * PLACED_BOARDS * owed.length <= tallies.total.boards;
  return areCheap || isSettled(ratings, roster.active) ? owed : [];
}

/** Joins repeats of a match, and keeps within the budget and the list of boards. */
function planned(
  matches: number[][],
  boardsEach: number,
  boardsLeft: number,
  tallies: LeagueTallies,
  { boardsPerMatch }: Roster,
): PlannedMatch[] {
  const byVersions = new Map<string, PlannedMatch>();
  let left = boardsLeft;
  for (const versions of matches) {
    const before = byVersions.get(versions.join())?.boards ?? 0;
    const boards = Math.min(boardsEach, left, boardsPerMatch - tallies.boardsOf(versions) - before);
    left -= boards;
    if (boards > 0) byVersions.set(versions.join(), { versions, boards: before + boards });
  }
  return [...byVersions.values()];
}

/** Plans the next matches within `boardsLeft`. `recent` counts the boards since the versions last changed. */
export function nextSlate(
  tallies: LeagueTallies,
  ratings: LeagueRatings,
  roster: Roster,
  recent: number,
  boardsLeft: number,
): PlannedMatch[] {
  const { active, game, boardsPerMatch } = roster;
  const due = dueMatches(tallies, ratings, roster);
  if (due.length > 0) return planned(due, PLACED_BOARDS, boardsLeft, tallies, roster);

  const count = Math.min(MAX_MATCHES, Math.max(1, active.length - 1));
  const boardsEach = Math.max(LEAST_BOARDS, Math.ceil(slateSize(recent, boardsLeft) / count));
  const request: MatchRequest = {
    among: active,
    size: game.seating.matchSize,
    count,
    boardsEach,
    canMeet: (versions, times) => tallies.boardsOf(versions) + times * boardsEach < boardsPerMatch,
  };
  const matches = ratings.gains ? chooseMatches(ratings, ratings.gains, request) : evenMatches(tallies, request);
  return planned(matches, boardsEach, boardsLeft, tallies, roster);
}
