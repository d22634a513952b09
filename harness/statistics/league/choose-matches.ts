import { doubtsOf, type LeagueRatings, PLACED_BOARDS } from "./ratings.ts";

/**
 * Each planned match multiplies its versions' expected gain by the first factor, and a repeated pairing by the second
 * too.
 */
const SAME_VERSION = 0.8;
const SAME_PAIRING = 0.7;

export interface MatchRequest {
  /** The versions that may play. */
  among: number[];
  /** How many versions a match has. */
  size: number;
  count: number;
  boardsEach: number;
  /** Whether these, in ascending order, have a board left after `times` more matches. */
  canMeet(versions: number[], times: number): boolean;
}

/** Fills a table with the versions whose games with those at it would tell most. */
function filled(pair: number[], { among, size }: MatchRequest, gainOf: (a: number, b: number) => number): number[] {
  const table = [...pair];
  while (table.length < size) {
    const fit = (version: number) => table.reduce((sum, other) => sum + gainOf(version, other), 0);
    const others = among.filter((version) => !table.includes(version));
    table.push(others.reduce((best, version) => (fit(version) > fit(best) ? version : best)));
  }
  return table.sort((one, other) => one - other);
}

/**
 * The matches that would most reduce the doubt about the order, with those of newcomers first. A match teaches about
 * everyone whose rating hangs on its players', so the best one need not be between the leaders.
 */
export function chooseMatches(
  ratings: LeagueRatings,
  gains: NonNullable<LeagueRatings["gains"]>,
  request: MatchRequest,
): number[][] {
  const { among, count, boardsEach, canMeet } = request;
  const firstGain = gains(doubtsOf(ratings, among), boardsEach);
  const played = ratings.boards.slice();
  const matches: number[][] = [];
  const timesOf = (...versions: number[]) =>
    matches.filter((match) => versions.every((version) => match.includes(version))).length;
  const discounts = ratings.values.map(() => 1);
  const gainOf = (a: number, b: number) => {
    const again = discounts[a] < 1 && discounts[b] < 1 ? SAME_PAIRING ** timesOf(a, b) : 1;
    return firstGain(a, b) * discounts[a] * discounts[b] * again;
  };

  while (matches.length < count) {
    const pairs = among.flatMap((a, i) =>
      among
        .slice(i + 1)
        .map((b) => ({ pair: [a, b], isNew: Math.min(played[a], played[b]) < PLACED_BOARDS, gain: gainOf(a, b) })),
    );
    pairs.sort((one, other) => Number(other.isNew) - Number(one.isNew) || other.gain - one.gain);
    const isOpen = (match: number[]) => canMeet(match, timesOf(...match));
    const best = pairs.find(({ pair }) => isOpen(filled(pair, request, gainOf)));
    if (!best) break;
    const match = filled(best.pair, request, gainOf);
    matches.push(match);
    for (const version of match) {
      played[version] += boardsEach;
      discounts[version] *= SAME_VERSION;
    }
  }
  return matches;
}
