// Means in which a forfeit counts as the worst finished result, and a game that the opponent forfeited as the best.
// Those two are known only at the end, so such games are counted apart and given their value when the sums are read.

import { type Estimate, overBoards } from "../statistics/interval.ts";

export const FORFEITED = -Infinity;
export const WON_BY_FORFEIT = Infinity;

/** What one side's games on a board were worth: the sum of the finished ones, and three counts. */
export const WORTH = { sum: 0, forfeited: 1, wonByForfeit: 2, games: 3, fields: 4 } as const;

type Cells = Float64Array | number[];

/** The worst finished result negated, and the best, so that both merge by their maximum. */
export const noExtremes = () => [-Number.MAX_VALUE, -Number.MAX_VALUE];

export function widenExtremes(extremes: Cells, more: ArrayLike<number>): void {
  extremes[0] = Math.max(extremes[0], more[0]);
  extremes[1] = Math.max(extremes[1], more[1]);
}

/** Adds one game to a side of a board. */
export function addWorth(board: Cells, side: number, worth: number, extremes: Cells): void {
  const at = side * WORTH.fields;
  board[at + WORTH.games]++;
  if (worth === FORFEITED) board[at + WORTH.forfeited]++;
  else if (worth === WON_BY_FORFEIT) board[at + WORTH.wonByForfeit]++;
  else {
    board[at + WORTH.sum] += worth;
    extremes[0] = Math.max(extremes[0], -worth);
    extremes[1] = Math.max(extremes[1], worth);
  }
}

/** A board with one side, which is the difference between the means of two sides. */
export function differenceOf(board: ArrayLike<number>): number[] {
  const mean = (side: number, field: number) =>
    board[side * WORTH.fields + field] / board[side * WORTH.fields + WORTH.games];
  return [...[WORTH.sum, WORTH.forfeited, WORTH.wonByForfeit].map((field) => mean(0, field) - mean(1, field)), 1];
}

/** What the two kinds of unfinished game count as. */
export interface Charges {
  worst: number;
  best: number;
}

/** Where the finished results do not differ, a forfeit is one unit worse, so that it always costs something. */
export function chargesOf(extremes: ArrayLike<number>): Charges {
  const hasResults = extremes[1] > -Number.MAX_VALUE;
  const best = hasResults ? extremes[1] : 0;
  return { worst: hasResults && -extremes[0] < best ? -extremes[0] : best - 1, best };
}

export function chargedTotal(side: ArrayLike<number>, { worst, best }: Charges): number {
  return side[WORTH.sum] + worst * side[WORTH.forfeited] + best * side[WORTH.wonByForfeit];
}

const triangle = (size: number) => (size * (size + 1)) / 2;

/** The sums over boards for this many sides: each field, and then the product of each two fields. */
export const worthCells = (sides: number) => sides * WORTH.fields + triangle(sides * WORTH.fields);

export function addBoardWorth(sums: Cells, board: ArrayLike<number>): void {
  const { length } = board;
  for (let i = 0; i < length; i++) {
    const value = board[i];
    if (value === 0) continue;
    sums[i] += value;
    const row = length + triangle(i);
    for (let j = 0; j <= i; j++) sums[row + j] += value * board[j];
  }
}

/** A variance of less than this share of its terms is what rounding has left of zero. */
const ROUNDING = 1e-12;

/** Reads such sums. All sides have played the same boards, so the difference between two is a paired estimate. */
export class WorthSums {
  private readonly sums: ArrayLike<number>;
  private readonly fields: number;
  private readonly charges: Charges;

  constructor(sums: ArrayLike<number>, sides: number, charges: Charges) {
    this.sums = sums;
    this.fields = sides * WORTH.fields;
    this.charges = charges;
  }

  private side(side: number): number[] {
    return Array.from({ length: WORTH.fields }, (_, field) => this.sums[side * WORTH.fields + field]);
  }

  /** The sum over boards of the product of two sides' fields, each with these weights. */
  private product(a: number, weightsOfA: number[], b: number, weightsOfB: number[]): number {
    let sum = 0;
    let size = 0;
    for (const [p, weightOfA] of weightsOfA.entries()) {
      for (const [q, weightOfB] of weightsOfB.entries()) {
        const i = a * WORTH.fields + p;
        const j = b * WORTH.fields + q;
        const term = weightOfA * weightOfB * this.sums[this.fields + triangle(Math.max(i, j)) + Math.min(i, j)];
        sum += term;
        size += Math.abs(term);
      }
    }
    return Math.abs(sum) > ROUNDING * size ? sum : 0;
  }

  games(side: number): number {
    return this.side(side)[WORTH.games];
  }

  total(side: number): number {
    return chargedTotal(this.side(side), this.charges);
  }

  /** This is NaN for a side without games. */
  mean(side: number): number {
    return this.total(side) / this.games(side);
  }

  /** The sum of the squares of the boards' totals. */
  squares(side: number): number {
    const weights = [1, this.charges.worst, this.charges.best, 0];
    return this.product(side, weights, side, weights);
  }

  /** The number of boards, where each has had as many games as the others. */
  boards(side: number): number {
    const onlyGames = [0, 0, 0, 1];
    return Math.round(this.games(side) ** 2 / this.product(side, onlyGames, side, onlyGames));
  }

  /** The covariance of two means, with the board as the sample. */
  covariance(a: number, b: number): number {
    const { worst, best } = this.charges;
    const deviation = (side: number) => [1, worst, best, -this.mean(side)].map((weight) => weight / this.games(side));
    const boards = Math.min(this.boards(a), this.boards(b));
    return (this.product(a, deviation(a), b, deviation(b)) * boards) / Math.max(1, boards - 1);
  }

  estimate(side: number): Estimate | undefined {
    if (this.games(side) === 0) return undefined;
    return overBoards(this.mean(side), this.covariance(side, side), this.boards(side));
  }

  lead(a: number, b: number): Estimate {
    const own = this.covariance(a, a) + this.covariance(b, b);
    const variance = own - 2 * this.covariance(a, b);
    const boards = Math.min(this.boards(a), this.boards(b));
    return overBoards(this.mean(a) - this.mean(b), variance > ROUNDING * own ? variance : 0, boards);
  }
}
