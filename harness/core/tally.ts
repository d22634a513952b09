import type { GameParts } from "../../games/game.ts";
import { BUCKETS } from "../statistics/histogram.ts";
import type { Estimate } from "../statistics/interval.ts";
import { clusteredMean } from "../statistics/interval.ts";
import { hasLuck } from "./luck.ts";
import { ROUNDS } from "./table-schedule.ts";

/** Sums over boards from which a mean per game and its interval follow: x is a board's total, n its games. */
export const CLUSTER = { x: 0, n: 1, xx: 2, xn: 3, nn: 4, fields: 5 } as const;

/** The sums kept for an entrant, overall and within each band of boards. */
export const ENTRANT = {
  games: 0,
  forfeits: 1,
  finished: 2,
  /** These three cover finished games only. */
  score: 3,
  regret: 4,
  ms: 5,
  /** Results are games for two players, and meetings for one or at a table. */
  results: 6,
  halfPoints: 7,
  fields: 8,
} as const;

/** With an entrant's sums, these sums of products over boards give the intervals of its score, own total and regret. */
export const SPREAD = {
  points: 0,
  pointsResults: 1,
  results: 2,
  score: 3,
  scoreFinished: 4,
  regret: 5,
  regretFinished: 6,
  finished: 7,
  fields: 8,
} as const;

/** The sums kept for a pairing, from the side of its earlier entrant. */
export const PAIRING = { losses: 0, draws: 1, wins: 2, pairScores: 3, margin: 8, fields: 8 + CLUSTER.fields } as const;

/** A pairing's place among all, for `a < b`. */
export const pairingIndex = (a: number, b: number) => (b * (b - 1)) / 2 + a;

export interface TallyShape {
  entrants: number;
  /** Over all the game's traits. */
  bands: number;
  /** Scores from 0 to one below this are counted one by one. */
  scores: number;
  /** Whether the values in each band are noted. */
  hasEnds?: boolean;
  /** Whether there are margins with luck removed. */
  hasLuck?: boolean;
  /** Whether three or more play a game. */
  hasTables?: boolean;
}

export function tallyShape(entrants: number, game: GameParts & { players: number }): TallyShape {
  const { boards, measure } = game;
  const bands = Object.values(boards.traits).reduce((sum, trait) => sum + trait.bands.length, 0);
  return {
    entrants,
    bands,
    scores: measure.distribution === undefined ? 0 : measure.distribution + 1,
    hasEnds: Object.values(boards.traits).some(({ isOpenEnded }) => isOpenEnded),
    hasLuck: hasLuck(game),
    hasTables: game.players > 2,
  };
}

function sectionSizes({ entrants, bands, scores, hasEnds, hasLuck, hasTables }: TallyShape) {
  const pairings = (entrants * (entrants - 1)) / 2;
  return {
    boards: 1,
    entrants: entrants * ENTRANT.fields,
    bands: entrants * bands * ENTRANT.fields,
    margins: entrants * CLUSTER.fields,
    pairings: pairings * PAIRING.fields,
    /** The margins of entrants and of pairings once more, with luck removed. */
    adjusted: hasLuck ? entrants * CLUSTER.fields : 0,
    adjustedPairings: hasLuck ? pairings * CLUSTER.fields : 0,
    /** Products of two entrants' half-points on a board, for the ratings' intervals. */
    products: entrants * entrants,
    /** At tables those are wins less losses instead, and these are their sums for each round of the schedule. */
    rounds: hasTables ? entrants * ROUNDS : 0,
    /** The sum of an entrant's ranks, and its first places. */
    ranks: hasTables ? entrants * 2 : 0,
    /** Moves in finished games, and how many of them had no regret. */
    moves: entrants,
    perfectMoves: entrants,
    moveTimes: entrants * BUCKETS,
    scores: entrants * scores,
    /** For each entrant: over all boards, and then for each band. */
    spreads: entrants * (1 + bands) * SPREAD.fields,
    /** Over the meetings that were played to the end: their count, and the sums of their margins, luck removed, and of the squares. */
    differences: 3,
    /** Games begun again because the entrant had to wait for a core. */
    replays: entrants,
    /** The rest merge by maximum: the largest of those margins, whatever its sign... */
    largest: 1,
    /** ...for each band, minus its lowest value and then its highest... */
    ends: hasEnds ? 2 * bands : 0,
    /** ...and each entrant's worst score, signed so that worse is larger. */
    worst: entrants,
  };
}

export type Section = keyof ReturnType<typeof sectionSizes>;

const BY_ENTRANT = [
  "entrants",
  "bands",
  "margins",
  "adjusted",
  "ranks",
  "moves",
  "perfectMoves",
  "moveTimes",
  "scores",
  "spreads",
  "replays",
  "worst",
] as const;

/** All that standings need to know of any number of boards, in one array that merges by addition. */
export class Tally {
  readonly shape: TallyShape;
  readonly cells: Float64Array;
  readonly sections: Record<Section, Float64Array>;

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
    if (!cells) this.clear();
  }

  clear(): void {
    this.cells.fill(0);
    this.sections.ends.fill(-Number.MAX_VALUE);
    this.sections.worst.fill(-Number.MAX_VALUE);
  }

  get boards(): number {
    return this.sections.boards[0];
  }

  add(other: Float64Array): this {
    const { cells } = this;
    const sums = cells.length - this.sections.worst.length - this.sections.ends.length - 1;
    for (let i = 0; i < sums; i++) cells[i] += other[i];
    for (let i = sums; i < cells.length; i++) cells[i] = Math.max(cells[i], other[i]);
    return this;
  }

  /** Adds a tally whose entrants have these places here, in ascending order. The products and rounds of a league are in its matches. */
  addAs(other: Tally, places: number[]): void {
    const { sections } = this;
    const addTo = (cells: Float64Array, more: Float64Array, merge = (one: number, two: number) => one + two) => {
      for (let i = 0; i < more.length; i++) cells[i] = merge(cells[i], more[i]);
    };
    sections.boards[0] += other.boards;
    addTo(sections.ends, other.sections.ends, Math.max);
    for (const [b, place] of places.entries()) {
      for (const name of BY_ENTRANT)
        addTo(this.of(name, place), other.of(name, b), name === "worst" ? Math.max : undefined);
      for (let a = 0; a < b; a++) {
        addTo(this.pairing(places[a], place), other.pairing(a, b));
        addTo(
          this.pairingMargins(places[a], place, true),
          other.pairingMargins(a, b, true).subarray(0, CLUSTER.fields),
        );
      }
    }
  }

  sumsOf(entrant: number, band?: number): Float64Array {
    return band === undefined
      ? this.of("entrants", entrant)
      : this.of("bands", entrant).subarray(band * ENTRANT.fields);
  }

  /** An entrant's mean with its interval, over all boards or over one band. Undefined if there is nothing to go by. */
  mean(what: "points" | "score" | "regret", entrant: number, band?: number): Estimate | undefined {
    const sums = this.sumsOf(entrant, band);
    const spread = this.of("spreads", entrant).subarray(((band ?? -1) + 1) * SPREAD.fields);
    const [xx, xn] = spread.subarray(SPREAD[what]);
    return clusteredMean(
      what === "points"
        ? [sums[ENTRANT.halfPoints] / 2, sums[ENTRANT.results], xx / 4, xn / 2, spread[SPREAD.results]]
        : [sums[ENTRANT[what]], sums[ENTRANT.finished], xx, xn, spread[SPREAD.finished]],
      this.boards,
    );
  }

  /** A pairing's sums of margins, with luck removed if `adjusted`. */
  pairingMargins(a: number, b: number, adjusted: boolean): Float64Array {
    return adjusted
      ? this.sections.adjustedPairings.subarray(pairingIndex(a, b) * CLUSTER.fields)
      : this.pairing(a, b).subarray(PAIRING.margin);
  }

  pairing(a: number, b: number): Float64Array {
    const at = pairingIndex(a, b) * PAIRING.fields;
    return this.sections.pairings.subarray(at, at + PAIRING.fields);
  }

  /** An entrant's part of a section that has the same for each. */
  of(
    section: Exclude<Section, "boards" | "pairings" | "adjustedPairings" | "differences" | "largest" | "ends">,
    entrant: number,
  ): Float64Array {
    const size = this.sections[section].length / this.shape.entrants;
    return this.sections[section].subarray(entrant * size, (entrant + 1) * size);
  }
}
