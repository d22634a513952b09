import { InputError } from "../../../games/input-error.ts";
import { Samples, type Shelf } from "./samples.ts";

const MAX_RATED_PLAYERS = 4000;
const MAX_RATED_GAMES = 100_000_000;

/** Who moved first in a game of `a` and `b`: 1 for `a`, -1 for `b`, and 0 where that is unknown or has no meaning. */
export type Start = -1 | 0 | 1;
export const STARTS: Start[] = [-1, 0, 1];

/** A pairing counts its games by their start, and then by the half-points of `a`. */
const CELLS = 9;
const PLAYER_BITS = 12;

/** In a pooled game, `a` is the player with the lower number. */
export interface PooledGame {
  a: number;
  b: number;
  start: Start;
  halfPoints: number;
}

/** The pairings lie in the order (0, 1), (0, 2), (1, 2), (0, 3), ..., so a new player only adds cells at the end. */
const firstCellOf = (a: number, b: number) => CELLS * ((b * (b - 1)) / 2 + a);

/** Packs a game into one integer: twelve bits for each player, and four for its cell in the pairing. */
function packed(a: number, b: number, cell: number): number {
  return (((a << PLAYER_BITS) | b) << 4) | cell;
}

export function unpacked(game: number): PooledGame {
  const cell = game & 15;
  return {
    a: game >> (4 + PLAYER_BITS),
    b: (game >> 4) & ((1 << PLAYER_BITS) - 1),
    start: STARTS[Math.floor(cell / 3)],
    halfPoints: cell % 3,
  };
}

/**
 * Results between two players at a time, from any number of sources. Its memory grows with the players, not the games.
 */
export class GamePool {
  readonly names: string[] = [];
  readonly samples: Samples;
  results = 0;
  private readonly numbers = new Map<string, number>();
  private counts = new Int32Array(0);

  constructor(shelf: Shelf) {
    this.samples = new Samples(shelf);
  }

  /** The number of the player with this name, who is added if need be. */
  player(name: string): number {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const number = this.names.length;
    if (number === MAX_RATED_PLAYERS)
      throw new InputError(`there are more than ${MAX_RATED_PLAYERS} players, which is the limit`);
    if (firstCellOf(0, number + 1) > this.counts.length) {
      const larger = new Int32Array(firstCellOf(0, Math.min(MAX_RATED_PLAYERS, Math.ceil(1.4 * number) + 16)));
      larger.set(this.counts);
      this.counts = larger;
    }
    this.names.push(name);
    this.numbers.set(name, number);
    return number;
  }

  /** `halfPoints` are those of `first`, who moved first if the game `hasSeats`. */
  add(first: number, second: number, halfPoints: number, hasSeats: boolean, sample: number): void {
    this.results++;
    if (this.results > MAX_RATED_GAMES)
      throw new InputError("there are more than 100 million games, which is the limit");
    const a = Math.min(first, second);
    const b = Math.max(first, second);
    const start = hasSeats ? Math.sign(second - first) : 0;
    const cell = 3 * (start + 1) + (first === a ? halfPoints : 2 - halfPoints);
    this.counts[firstCellOf(a, b) + cell]++;
    this.samples.add(sample, packed(a, b, cell));
  }

  /** How many games with this start have given `a`, the lower of the two numbers, these half-points. */
  count(a: number, b: number, start: Start, halfPoints: number): number {
    return this.counts[firstCellOf(a, b) + 3 * (start + 1) + halfPoints];
  }

  /** How a player has done against a rival, from either seat. */
  resultsOf(player: number, rival: number): { games: number; wins: number; draws: number; losses: number } {
    const { counts } = this;
    const at = firstCellOf(Math.min(player, rival), Math.max(player, rival));
    const total = (halfPoints: number) =>
      counts[at + halfPoints] + counts[at + 3 + halfPoints] + counts[at + 6 + halfPoints];
    const wins = total(player < rival ? 2 : 0);
    const draws = total(1);
    const losses = total(player < rival ? 0 : 2);
    return { games: wins + draws + losses, wins, draws, losses };
  }

  haveMet(player: number, rival: number): boolean {
    if (player === rival) return false;
    const at = firstCellOf(Math.min(player, rival), Math.max(player, rival));
    for (let cell = 0; cell < CELLS; cell++) if (this.counts[at + cell] > 0) return true;
    return false;
  }

  /** The groups of players who are connected by games, the largest first. Someone without games is in none. */
  groups(): number[][] {
    const groups: number[][] = [];
    let unplaced = [...this.names.keys()];
    while (unplaced.length > 0) {
      const group = unplaced.splice(0, 1);
      // This is a breadth-first search: the loop also reaches the members that it adds.
      for (const member of group) {
        group.push(...unplaced.filter((other) => this.haveMet(member, other)));
        unplaced = unplaced.filter((other) => !this.haveMet(member, other));
      }
      if (group.length > 1) groups.push(group.sort((a, b) => a - b));
    }
    return groups.sort((one, other) => other.length - one.length);
  }
}
