// The pooled games in the form that the fit needs: one line for each pairing and start, and the imaginary draws of
// the prior.

import { evenDraws, varianceOfLead } from "../ratings.ts";
import { type GamePool, STARTS } from "./game-pool.ts";

/** Seats are balanced if no more than this share of the games lacks a twin with the seats swapped. */
const UNBALANCED_SHARE = 0.01;

/**
 * What becomes of the advantage of moving first. It is `confounded` where it cannot be told from the ratings, as when
 * one of two players always begins.
 */
export type Seats = "ignored" | "balanced" | "fitted" | "confounded";

/**
 * A line sums up the games of one pairing with one start, and has an entry in each list. The players are numbered by
 * their places in the group.
 */
export class Lines {
  length = 0;
  readonly a: Uint16Array;
  readonly b: Uint16Array;
  readonly start: Int8Array;
  readonly games: Float64Array;
  /** These are the points of `a`. */
  readonly points: Float64Array;

  constructor(room: number) {
    this.a = new Uint16Array(room);
    this.b = new Uint16Array(room);
    this.start = new Int8Array(room);
    this.games = new Float64Array(room);
    this.points = new Float64Array(room);
  }

  add(a: number, b: number, start: number, games: number, points: number): void {
    const at = this.length++;
    this.a[at] = a;
    this.b[at] = b;
    this.start[at] = start;
    this.games[at] = games;
    this.points[at] = points;
  }
}

export interface Design {
  players: number;
  seats: Seats;
  /**
   * The real games come first, and the prior's from `firstOfPrior` on. The starts are all 0 unless seats are fitted.
   */
  lines: Lines;
  firstOfPrior: number;
}

function forEachPairing(pool: GamePool, group: number[], visit: (a: number, b: number) => void): void {
  for (let b = 1; b < group.length; b++) {
    for (let a = 0; a < b; a++) if (pool.haveMet(group[a], group[b])) visit(a, b);
  }
}

/**
 * Tries to put the players on steps, so that whoever begins always stands exactly one step above the other. If that can
 * be done, any advantage of moving first is matched by ratings that rise by as much with each step.
 */
function areSeatsConfounded({ length, a, b, start }: Lines, players: number): boolean {
  const steps = new Float64Array(players).fill(Number.NaN);
  steps[0] = 0;
  for (let hasGrown = true; hasGrown; ) {
    hasGrown = false;
    for (let i = 0; i < length; i++) {
      const knowsA = !Number.isNaN(steps[a[i]]);
      const knowsB = !Number.isNaN(steps[b[i]]);
      if (knowsA && knowsB && steps[a[i]] - steps[b[i]] !== start[i]) return false;
      if (knowsA === knowsB) continue;
      if (knowsA) steps[b[i]] = steps[a[i]] - start[i];
      else steps[a[i]] = steps[b[i]] + start[i];
      hasGrown = true;
    }
  }
  return true;
}

/** The lines of a pairing are neighbours. Its surplus is how many more games `a` has begun than `b`. */
function seatsIn(lines: Lines, players: number): Seats {
  const { length, a, b, start, games } = lines;
  let seated = 0;
  let unmatched = 0;
  let surplus = 0;
  for (let i = 0; i < length; i++) {
    seated += Math.abs(start[i]) * games[i];
    surplus += start[i] * games[i];
    const pairingGoesOn = i + 1 < length && a[i + 1] === a[i] && b[i + 1] === b[i];
    if (pairingGoesOn) continue;
    unmatched += Math.abs(surplus);
    surplus = 0;
  }
  if (seated === 0) return "ignored";
  if (unmatched <= UNBALANCED_SHARE * seated) return "balanced";
  return areSeatsConfounded(lines, players) ? "confounded" : "fitted";
}

/** `group` lists connected players in ascending order. */
export function designOf(pool: GamePool, group: number[], ignoresSeats: boolean): Design {
  let pairings = 0;
  forEachPairing(pool, group, () => pairings++);
  const lines = new Lines(Math.min(pool.results, STARTS.length * pairings) + pairings);
  forEachPairing(pool, group, (a, b) => {
    for (const start of STARTS) {
      const wins = pool.count(group[a], group[b], start, 2);
      const draws = pool.count(group[a], group[b], start, 1);
      const games = wins + draws + pool.count(group[a], group[b], start, 0);
      if (games > 0) lines.add(a, b, start, games, wins + draws / 2);
    }
  });
  const seats = ignoresSeats ? "ignored" : seatsIn(lines, group.length);
  if (seats !== "fitted") lines.start.fill(0);
  const firstOfPrior = lines.length;
  const draws = evenDraws(group.length, pairings);
  forEachPairing(pool, group, (a, b) => lines.add(a, b, 0, draws, draws / 2));
  return { players: group.length, seats, lines, firstOfPrior };
}

/**
 * Gives each pairing as much of an imaginary draw as its leverage, as `fitWithDraws` does for a run. `weights` has the
 * curvature of each line under a fit with even draws, and `response` is that fit's.
 */
export function shareDrawsByLeverage(
  { lines, firstOfPrior }: Design,
  weights: Float64Array,
  response: Float64Array[],
): void {
  const { a, b } = lines;
  // The real lines and the prior's list the pairings in the same order.
  let real = 0;
  for (let prior = firstOfPrior; prior < lines.length; prior++) {
    let weight = weights[prior];
    for (; real < firstOfPrior && a[real] === a[prior] && b[real] === b[prior]; real++) weight += weights[real];
    const draws = weight * varianceOfLead(response, a[prior], b[prior]);
    lines.games[prior] = draws;
    lines.points[prior] = draws / 2;
  }
}
