import type { RankBy } from "../../../games/game.ts";
import { pairingIndex } from "../../core/tally.ts";
import type { MatchRequest } from "../../statistics/league/choose-matches.ts";
import { chooseMatches } from "../../statistics/league/choose-matches.ts";
import type { Standing } from "../../statistics/league/standing.ts";
import { isSettled, PLACED_BOARDS } from "../../statistics/league/standing.ts";
import type { Results } from "./matches.ts";
import { isByOwnScore } from "./rate.ts";

const MAX_MATCHES = 12;
/** A round has this share of the boards played since the field last changed, so that planning costs little. */
const GROWTH = 0.12;
/** Under a budget, rounds double until they have this share of it. Smaller ones cost time and change nothing in the end. */
const BUDGET_SHARE = 1 / 25;
const LEAST_BOARDS = 2;
const LEVEL_GAMES = 4;
const BEST_FEW = 5;
/** Owed matches wait until they cost at most one part in this many of all boards, or the top is settled. */
const OWED_SHARE = 20;

export interface Field {
  /** The versions that are not retired. */
  active: number[];
  players: number;
  rankBy: RankBy;
  /** How many boards there are, if the league has a list of them. */
  listed: number;
}

export interface PlannedMatch {
  versions: number[];
  boards: number;
}

/** Where a version's own total counts, everyone meets everyone alike: those first who have met least. */
function evenMatches(
  { total }: Results,
  { among, size, count, canMeet }: MatchRequest,
  boardsEach: number,
): number[][] {
  const met = new Map(
    among.flatMap((a) =>
      among
        .filter((b) => a < b)
        .map(
          (b) =>
            [
              pairingIndex(a, b),
              total
                .pairing(a, b)
                .subarray(0, 3)
                .reduce((sum, games) => sum + games),
            ] as const,
        ),
    ),
  );
  const between = (a: number, b: number) => met.get(pairingIndex(Math.min(a, b), Math.max(a, b))) ?? 0;
  const matches: number[][] = [];
  const pairs = among.flatMap((a) => among.filter((b) => a < b).map((b) => [a, b]));
  for (const pair of pairs.sort((one, other) => between(one[0], one[1]) - between(other[0], other[1]))) {
    const table = [...pair];
    const familiarity = (version: number) => table.reduce((sum, other) => sum + between(version, other), 0);
    while (table.length < size)
      table.push(
        among.filter((version) => !table.includes(version)).sort((a, b) => familiarity(a) - familiarity(b))[0],
      );
    table.sort((a, b) => a - b);
    if (!canMeet(table, matches.filter((match) => match.join() === table.join()).length)) continue;
    for (const a of table)
      for (const b of table) if (a < b) met.set(pairingIndex(a, b), between(a, b) + size * boardsEach);
    if (matches.push(table) === count) break;
  }
  return matches;
}

/** Ratings can settle on a chain of results and miss a cycle. So the leader must meet everyone, and the best few each other. */
export function owedMatches(results: Results, { values }: Standing, { active, players, listed }: Field): number[][] {
  const order = active.toSorted((a, b) => values[b] - values[a]);
  const isOwed = (a: number, b: number) => {
    const [losses, draws, wins] = results.total.pairing(Math.min(a, b), Math.max(a, b));
    return losses + draws + wins < PLACED_BOARDS * players;
  };
  const pairs = order.slice(0, BEST_FEW).flatMap((a, place) =>
    order
      .slice(place + 1, place === 0 ? undefined : BEST_FEW)
      .filter((b) => isOwed(a, b))
      .map((b) => [a, b]),
  );
  const tables = pairs.map((pair) =>
    [...new Set([...pair, ...order])].slice(0, Math.max(2, players)).sort((a, b) => a - b),
  );
  return tables.filter((versions) => results.boardsOf(versions) < listed);
}

/** That of the earlier version, as if they had begun with a few level games. */
function shareOf({ total }: Results, a: number, b: number): number {
  const [losses, draws, wins] = total.pairing(Math.min(a, b), Math.max(a, b));
  return (wins + (draws + LEVEL_GAMES) / 2) / (losses + draws + wins + LEVEL_GAMES);
}

function roundSize(recent: number, most: number): number {
  const early = Number.isFinite(most) ? Math.min(recent, (recent + most) * BUDGET_SHARE) : 0;
  return Math.min(Math.max(GROWTH * recent, early), most);
}

/** What to play next, on `most` boards at most. `recent` is how many have been played since the field last changed. */
export function nextRound(
  results: Results,
  standing: Standing,
  field: Field,
  recent: number,
  most: number,
): PlannedMatch[] {
  const { active, players, rankBy, listed } = field;
  const owed = owedMatches(results, standing, field);
  const isPlaced = active.every((version) => standing.boards[version] >= PLACED_BOARDS);
  const paysOwed =
    owed.length > 0 &&
    isPlaced &&
    (OWED_SHARE * PLACED_BOARDS * owed.length <= results.total.boards || isSettled(standing, active));
  const count = Math.min(MAX_MATCHES, Math.max(1, active.length - 1));
  const boardsEach = paysOwed ? PLACED_BOARDS : Math.max(LEAST_BOARDS, Math.ceil(roundSize(recent, most) / count));
  const request: MatchRequest = {
    ...{ among: active, size: Math.max(2, players), count, boardsEach },
    shareOf: rankBy === "wins" ? (a, b) => shareOf(results, a, b) : undefined,
    canMeet: (versions, times) => results.boardsOf(versions) + times * boardsEach < listed,
  };
  const chosen = paysOwed
    ? owed
    : isByOwnScore(rankBy, players)
      ? evenMatches(results, request, boardsEach)
      : chooseMatches(standing, request);
  const planned = new Map<string, PlannedMatch>();
  let left = most;
  for (const versions of chosen) {
    const match = planned.get(versions.join()) ?? { versions, boards: 0 };
    const boards = Math.min(boardsEach, left, listed - results.boardsOf(versions) - match.boards);
    left -= boards;
    if (boards > 0) planned.set(versions.join(), { versions, boards: match.boards + boards });
  }
  return [...planned.values()];
}
