import type { Seat } from "../../games/game.ts";
import { hasForfeited } from "./game-record.ts";

/** A game's figures are a run of numbers: a bit for each seat that forfeited, and then the other fields for one seat after another. */
export const ITEM = { forfeits: 0, score: 1, regret: 2, ms: 3, luck: 4, perSeat: 4 } as const;

export const itemSize = (players: number) => 1 + players * ITEM.perSeat;

export function writeItem(
  items: Float64Array,
  at: number,
  forfeits: number,
  seats: readonly Record<"score" | "regret" | "ms" | "luck", number>[],
): void {
  items[at + ITEM.forfeits] = forfeits;
  for (let i = 0, own = at; i < seats.length; i++, own += ITEM.perSeat) {
    const seat = seats[i];
    items[own + ITEM.score] = seat.score;
    items[own + ITEM.regret] = seat.regret;
    items[own + ITEM.ms] = seat.ms;
    items[own + ITEM.luck] = seat.luck;
  }
}

/** How far one seat's field is above another's, in the game whose figures begin at `at`. */
export const leadIn = (items: Float64Array, at: number, field: number, seat: Seat, other: Seat) =>
  items[at + field + seat * ITEM.perSeat] - items[at + field + other * ITEM.perSeat];

/** Points out of 2 that a seat earned against another. */
export function halfPoints(items: Float64Array, at: number, seat: Seat, other: Seat): number {
  const forfeits = items[at + ITEM.forfeits];
  if ((forfeits & ((1 << seat) | (1 << other))) !== 0)
    return 1 + Number(hasForfeited(forfeits, other)) - Number(hasForfeited(forfeits, seat));
  return 1 + Math.sign(leadIn(items, at, ITEM.score, seat, other));
}

/** How a meeting went for the entrant who began its first game. */
export class Meeting {
  /** Out of 2 each. One-player games have a single result. */
  readonly results: number[];
  /** Over the results that were played to the end; positive is good. */
  margin = 0;
  /** The same with luck removed, where that is measured. */
  adjusted = 0;
  finished = 0;
  /** Whether no game of it was forfeited. */
  isWhole = false;
  /** Games forfeited by that entrant, and by the other. */
  ownForfeits = 0;
  otherForfeits = 0;
  private readonly sign: number;

  constructor(players: number, best: "lowest" | "highest") {
    this.results = new Array<number>(players).fill(0);
    this.sign = best === "lowest" ? -1 : 1;
  }

  /** Reads the two games whose figures begin at `one` and `other`. */
  read(items: Float64Array, one: number, other: number): this {
    const ones = items[one + ITEM.forfeits];
    const others = items[other + ITEM.forfeits];
    const oneEnded = ones === 0;
    const otherEnded = others === 0;
    this.isWhole = oneEnded && otherEnded;
    this.ownForfeits = (ones & 1) + (others >> 1);
    this.otherForfeits = (ones >> 1) + (others & 1);
    if (this.results.length === 1) {
      this.finished = Number(this.isWhole);
      this.margin = this.isWhole ? this.sign * (items[one + ITEM.score] - items[other + ITEM.score]) : 0;
      this.adjusted = this.isWhole ? this.margin - this.sign * (items[one + ITEM.luck] - items[other + ITEM.luck]) : 0;
      this.results[0] = 1 + (this.isWhole ? Math.sign(this.margin) : Number(oneEnded) - Number(otherEnded));
    } else {
      this.finished = Number(oneEnded) + Number(otherEnded);
      this.margin =
        (oneEnded ? leadIn(items, one, ITEM.score, 0, 1) : 0) +
        (otherEnded ? leadIn(items, other, ITEM.score, 1, 0) : 0);
      this.adjusted =
        this.margin -
        ((oneEnded ? leadIn(items, one, ITEM.luck, 0, 1) : 0) +
          (otherEnded ? leadIn(items, other, ITEM.luck, 1, 0) : 0));
      this.results[0] = halfPoints(items, one, 0, 1);
      this.results[1] = halfPoints(items, other, 1, 0);
    }
    return this;
  }

  /** Half-points out of 4: a single result counts double. */
  get pairScore(): number {
    return this.results[0] + this.results[this.results.length - 1];
  }
}
