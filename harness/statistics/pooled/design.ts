// The pooled games in the form that the fit needs: one line for each pairing and start, and the drawn games of the
// prior.

import { type GamePool, STARTS } from "./game-pool.ts";

/** Seats are balanced if no more than this share of the games lacks a twin with the seats swapped. */
const UNBALANCED_SHARE = 0.01;
/**
 * The prior gives a player one drawn game for this many real ones, but at least one and at most `MOST_DRAWS` in all.
 */
const GAMES_PER_DRAW = 20;
const MOST_DRAWS = 10;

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

/**
 * A run gives each pairing one drawn game, so that a clean sweep has a finite rating. Among hundreds of players, those
 * games would outweigh the real ones and squeeze all ratings together. So each player has a few, shared among its
 * rivals.
 */
function addPrior(lines: Lines, pool: GamePool, group: number[]): void {
  const games = new Float64Array(group.length);
  const rivals = new Float64Array(group.length);
  for (let i = 0; i < lines.length; i++) {
    games[lines.a[i]] += lines.games[i];
    games[lines.b[i]] += lines.games[i];
  }
  forEachPairing(pool, group, (a, b) => {
    rivals[a]++;
    rivals[b]++;
  });
  const shares = games.map((count, i) => Math.min(Math.max(count / GAMES_PER_DRAW, 1), MOST_DRAWS) / rivals[i]);
  forEachPairing(pool, group, (a, b) => {
    const draws = Math.min(1, Math.max(shares[a], shares[b]));
    lines.add(a, b, 0, draws, draws / 2);
  });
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
  addPrior(lines, pool, group);
  return { players: group.length, seats, lines, firstOfPrior };
}
