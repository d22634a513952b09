// Games of three players or more. A finishing order counts as a result between each two seats.
import type { RankBy, Seat } from "../../games/game.ts";
import { hasForfeited } from "./game-record.ts";
import { halfPoints, ITEM, itemSize, leadIn, type Meeting } from "./meeting.ts";
import { pairingIndex } from "./tally.ts";

/** A forfeit ends a game, and then the other seats have no result among themselves, unless the game has played on. */
export function haveResult(forfeits: number, seat: Seat, other: Seat, playsOn: boolean): boolean {
  return forfeits === 0 || playsOn || hasForfeited(forfeits, seat) || hasForfeited(forfeits, other);
}

/** From 1, and shared by equals. A seat that forfeited is last. */
export function rankOf(scores: readonly number[], forfeits: number, seat: Seat, playsOn: boolean): number {
  if (hasForfeited(forfeits, seat)) return scores.length;
  const isAhead = (score: number, other: Seat) => score > scores[seat] && !hasForfeited(forfeits, other);
  return 1 + (forfeits === 0 || playsOn ? scores.filter(isAhead).length : 0);
}

/** All that passed between two contestants on one board, from the side of the earlier. */
type TableMeeting = Pick<Meeting, "results" | "margin" | "adjusted" | "finished"> & { a: number; b: number };

/** The figures of the board's games begin at `first`. It also adds each contestant's ranks and first places to `ranks`. */
export function meetingsAtTables(
  seatings: number[][],
  items: Float64Array,
  first: number,
  playsOn: boolean,
  ranks: Float64Array,
): Iterable<TableMeeting> {
  const meetings = new Map<number, TableMeeting>();
  for (const [game, seating] of seatings.entries()) {
    const at = first + game * itemSize(seating.length);
    const forfeits = items[at + ITEM.forfeits];
    const scores = seating.map((_, seat) => items[at + ITEM.score + seat * ITEM.perSeat]);
    for (const [seat, a] of seating.entries()) {
      const rank = rankOf(scores, forfeits, seat, playsOn);
      ranks[2 * a] += rank;
      ranks[2 * a + 1] += Number(rank === 1);
      for (const [other, b] of seating.entries()) {
        if (a >= b || !haveResult(forfeits, seat, other, playsOn)) continue;
        const meeting = meetings.get(pairingIndex(a, b)) ?? { a, b, results: [], margin: 0, adjusted: 0, finished: 0 };
        meetings.set(pairingIndex(a, b), meeting);
        meeting.results.push(halfPoints(items, at, seat, other));
        if (forfeits !== 0) continue;
        meeting.finished++;
        meeting.margin += scores[seat] - scores[other];
        meeting.adjusted += scores[seat] - scores[other] - leadIn(items, at, ITEM.luck, seat, other);
      }
    }
  }
  return meetings.values();
}

/** How the two games of a pair, or all the games of a board, went for the first of two entrants. */
export type Pair = Pick<Meeting, "pairScore" | "adjusted" | "isWhole" | "ownForfeits" | "otherForfeits">;

/** Compares two entrants by a board's games, in which first one and then the other sits in each seat in turn. */
export function comparePlaces(items: Float64Array, first: number, players: number, by: RankBy, playsOn: boolean): Pair {
  const [own, other] = [0, 1].map((side) => {
    const sums = { halfPoints: 0, results: 0, margin: 0, score: 0, forfeits: 0, isWhole: true };
    for (let seat = 0; seat < players; seat++) {
      const at = first + (2 * seat + side) * itemSize(players);
      const forfeits = items[at + ITEM.forfeits];
      sums.isWhole &&= forfeits === 0;
      sums.forfeits += Number(hasForfeited(forfeits, seat));
      sums.score += items[at + ITEM.score + seat * ITEM.perSeat] - items[at + ITEM.luck + seat * ITEM.perSeat];
      for (let rival = 0; rival < players; rival++) {
        if (rival === seat || !haveResult(forfeits, seat, rival, playsOn)) continue;
        sums.results++;
        sums.halfPoints += halfPoints(items, at, seat, rival);
        sums.margin += leadIn(items, at, ITEM.score, seat, rival) - leadIn(items, at, ITEM.luck, seat, rival);
      }
    }
    return sums;
  });
  const lead = (own.halfPoints / own.results - other.halfPoints / other.results) / 2;
  const adjusted =
    by === "wins"
      ? lead
      : by === "score"
        ? (own.score - other.score) / players
        : (own.margin - other.margin) / own.results;
  const isWhole = by === "wins" || (own.isWhole && other.isWhole);
  return {
    pairScore: 2 + 2 * Math.sign(lead),
    adjusted,
    isWhole,
    ownForfeits: own.forfeits,
    otherForfeits: other.forfeits,
  };
}

/** The highest score of any other seat; 0 if there is none. */
export function bestOther(scores: readonly number[], seat: Seat): number {
  let best = scores.length > 1 ? -Infinity : 0;
  for (let other = 0; other < scores.length; other++) if (other !== seat) best = Math.max(best, scores[other]);
  return best;
}
