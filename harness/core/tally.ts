import { MAX_PLAYERS, type RankBy } from "../../games/game.ts";
import { BUCKETS } from "../statistics/histogram.ts";
import type { GameFacts } from "./open-game.ts";
import { ARRANGEMENTS } from "./table-lineups.ts";
import { chargesOf, WorthSums, worthCells } from "./worth.ts";

/** The sums over boards from which a mean per game and its interval follow. On each board, x is the total and n the games. */
export const CLUSTER = { x: 0, n: 1, xx: 2, xn: 3, nn: 4, fields: 5 } as const;

/** The sums that are kept for an entrant, over all boards and within each band of boards. */
export const ENTRANT = {
  games: 0,
  forfeits: 1,
  finished: 2,
  /** These three cover the finished games only. */
  score: 3,
  regret: 4,
  ms: 5,
  /** An entrant has one result for each of its encounters. */
  results: 6,
  halfPoints: 7,
  /** The rest are products of one board's sums, from which the intervals follow. */
  halfPointsSquared: 8,
  halfPointsByResults: 9,
  resultsSquared: 10,
  scoreSquared: 11,
  scoreByFinished: 12,
  regretSquared: 13,
  regretByFinished: 14,
  finishedSquared: 15,
  fields: 16,
} as const;

/** A pairing's results are counted at the place of their half-points, from the side of its earlier entrant. */
export const RESULT_KINDS = 3;

/** A pairing's place among all, for `a < b`. */
export const pairingIndex = (a: number, b: number) => (b * (b - 1)) / 2 + a;

/** What a tally must keep, beyond what follows from the game. */
export interface Counting {
  rankBy: RankBy;
  /** A league rates from its pairings, so it keeps what counts for each of them. */
  isLeague?: boolean;
}

export interface TallyShape extends Counting {
  entrants: number;
  /** The bands of all the game's traits together. */
  bands: number;
  /** Scores from 0 to one below this are counted one by one. */
  scores: number;
  /** Whether the lowest and the highest value in each band are noted. */
  hasEnds: boolean;
  /** Whether there are margins with luck removed. */
  hasLuck: boolean;
  isAtTables: boolean;
}

export function tallyShape(
  entrants: number,
  { boards, measure, hasLuck, seating }: GameFacts,
  { rankBy, isLeague }: Counting,
): TallyShape {
  const traits = Object.values(boards.traits);
  return {
    rankBy,
    isLeague,
    entrants,
    bands: traits.reduce((sum, trait) => sum + trait.bands.length, 0),
    scores: measure.distribution === undefined ? 0 : measure.distribution + 1,
    hasEnds: traits.some(({ isOpenEnded }) => isOpenEnded),
    hasLuck,
    isAtTables: seating.kind === "table",
  };
}

/** The cells that each entrant has in the sections that add up. */
function entrantSections({ bands, scores, hasLuck, isAtTables }: TallyShape) {
  return {
    entrants: ENTRANT.fields,
    bands: bands * ENTRANT.fields,
    margins: CLUSTER.fields,
    adjustedMargins: hasLuck ? CLUSTER.fields : 0,
    /** With three or more seats: the sum of an entrant's ranks, and its first places. */
    ranks: isAtTables ? 2 : 0,
    /** The moves in finished games, and how many of them had no regret. */
    moves: 1,
    perfectMoves: 1,
    moveTimes: BUCKETS,
    scores,
    /** The games that were begun again because the entrant had to wait for a core. */
    replays: 1,
    /** The games in which it drew random numbers, or chance had a part. They are counted only for a deck of boards. */
    randomGames: 1,
  };
}

/** The cells that each pairing has. */
function pairingSections({ hasLuck, isLeague, rankBy }: TallyShape) {
  return {
    pairingResults: RESULT_KINDS,
    pairingMargins: CLUSTER.fields,
    adjustedPairingMargins: hasLuck ? CLUSTER.fields : 0,
    /** The earlier entrant's points, and its lead in the mean that counts. */
    pairingPoints: isLeague ? CLUSTER.fields : 0,
    pairingWorth: isLeague && rankBy !== "wins" ? worthCells(1) : 0,
  };
}

type EntrantSection = keyof ReturnType<typeof entrantSections>;
type PairingSection = keyof ReturnType<typeof pairingSections>;

function times<Name extends string>(count: number, sizes: Record<Name, number>): Record<Name, number> {
  const entries = Object.entries<number>(sizes).map(([name, size]) => [name, count * size]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

function sectionSizes(shape: TallyShape) {
  const { entrants, bands, hasEnds, isAtTables, rankBy, isLeague } = shape;
  // A league's versions never all play one board, so only its matches have sums that pair them up.
  const isPaired = !isLeague || entrants <= MAX_PLAYERS;
  return {
    boards: 1,
    gamesAtMoveLimit: 1,
    ...times(entrants, entrantSections(shape)),
    ...times(pairingIndex(0, entrants), pairingSections(shape)),
    /**
     * The products of each two entrants' half-points on a board, for the intervals of the ratings. With three or more
     * seats, wins minus losses take the place of half-points.
     */
    products: isPaired ? entrants * entrants : 0,
    /** The mean that counts, with each entrant as a side. */
    worth: isPaired && rankBy !== "wins" ? worthCells(entrants) : 0,
    /** With three or more seats: each entrant's wins minus losses, summed for each arrangement of the tables. */
    arrangements: isAtTables && !isLeague ? entrants * ARRANGEMENTS : 0,
    /** The rest merge by their maximum. This has each band's lowest value negated, and then its highest. */
    ends: hasEnds ? 2 * bands : 0,
    /** Each entrant's worst score in a one-player game, signed so that worse is larger. */
    worst: entrants,
    /** The range of the finished results in the mean that counts. */
    extremes: 2,
  };
}

export type Section = keyof ReturnType<typeof sectionSizes>;

export interface Results {
  wins: number;
  draws: number;
  losses: number;
  games: number;
}

export function addCells(cells: Float64Array | number[], more: ArrayLike<number>): void {
  for (let i = 0; i < more.length; i++) cells[i] += more[i];
}

function keepLargest(cells: Float64Array, more: Float64Array): void {
  for (let i = 0; i < more.length; i++) cells[i] = Math.max(cells[i], more[i]);
}

/** All that the results need to know of any number of boards, in one array that merges by addition. */
export class Tally {
  readonly shape: TallyShape;
  readonly cells: Float64Array;
  readonly sections: Record<Section, Float64Array>;
  /** Where the cells begin that merge by their maximum. */
  private readonly firstMaximum: number;

  static size(shape: TallyShape): number {
    return Object.values(sectionSizes(shape)).reduce((sum, size) => sum + size);
  }

  constructor(shape: TallyShape, cells?: Float64Array) {
    this.shape = shape;
    this.cells = cells ?? new Float64Array(Tally.size(shape));
    let at = 0;
    const views = Object.entries(sectionSizes(shape)).map(([name, size]) => {
      at += size;
      return [name, this.cells.subarray(at - size, at)];
    });
    this.sections = Object.fromEntries(views) as Record<Section, Float64Array>;
    this.firstMaximum = at - this.sections.ends.length - this.sections.worst.length - this.sections.extremes.length;
    if (!cells) this.clear();
  }

  clear(): void {
    this.cells.fill(0, 0, this.firstMaximum);
    this.cells.fill(-Number.MAX_VALUE, this.firstMaximum);
  }

  get boards(): number {
    return this.sections.boards[0];
  }

  /** Adds the cells of a tally of the same shape. */
  add(cells: Float64Array): this {
    const { firstMaximum } = this;
    addCells(this.cells, cells.subarray(0, firstMaximum));
    keepLargest(this.cells.subarray(firstMaximum), cells.subarray(firstMaximum));
    return this;
  }

  /**
   * Adds a tally of some of the entrants, who have these places here, in ascending order. The sums that
   * pair the entrants up are left out, since a league keeps those for each match.
   */
  addAs(other: Tally, places: number[]): void {
    const byEntrant = Object.keys(entrantSections(this.shape)) as EntrantSection[];
    const byPairing = Object.keys(pairingSections(this.shape)) as PairingSection[];
    this.sections.boards[0] += other.boards;
    this.sections.gamesAtMoveLimit[0] += other.sections.gamesAtMoveLimit[0];
    keepLargest(this.sections.ends, other.sections.ends);
    keepLargest(this.sections.extremes, other.sections.extremes);
    for (const [b, place] of places.entries()) {
      for (const name of byEntrant) addCells(this.of(name, place), other.of(name, b));
      keepLargest(this.of("worst", place), other.of("worst", b));
      for (let a = 0; a < b; a++) {
        for (const name of byPairing) addCells(this.between(name, places[a], place), other.between(name, a, b));
      }
    }
  }

  /** An entrant's part of a section. */
  of(section: EntrantSection | "products" | "arrangements" | "worst", entrant: number): Float64Array {
    const size = this.sections[section].length / this.shape.entrants;
    return this.sections[section].subarray(entrant * size, (entrant + 1) * size);
  }

  /** A pairing's part of a section, from the side of whichever of the two is the earlier. */
  between(section: PairingSection, one: number, other: number): Float64Array {
    const size = this.sections[section].length / pairingIndex(0, this.shape.entrants);
    const at = size * pairingIndex(Math.min(one, other), Math.max(one, other));
    return this.sections[section].subarray(at, at + size);
  }

  /** A pairing's sums of margins, with the luck removed if the game measures that. */
  fairMargins(one: number, other: number): Float64Array {
    return this.between(this.shape.hasLuck ? "adjustedPairingMargins" : "pairingMargins", one, other);
  }

  /** The mean that counts. Its forfeits are charged by this tally's own range of results, or by a wider one. */
  worth(extremes: ArrayLike<number> = this.sections.extremes): WorthSums {
    return new WorthSums(this.sections.worth, this.shape.entrants, chargesOf(extremes));
  }

  /** How an entrant has done against a rival. */
  results(entrant: number, rival: number): Results {
    const counts = this.sections.pairingResults;
    const at = RESULT_KINDS * pairingIndex(Math.min(entrant, rival), Math.max(entrant, rival));
    const wins = counts[entrant < rival ? at + 2 : at];
    const draws = counts[at + 1];
    const losses = counts[entrant < rival ? at : at + 2];
    return { wins, draws, losses, games: wins + draws + losses };
  }
}
