import { NOBODY } from "./game-record.ts";

/** Each game's figures are a run of these fields. The second seat's follow the first's. */
export const ITEM = { score: 0, regret: 2, ms: 4, forfeiter: 6, fields: 7 } as const;
/** Points out of 2 that a seat earned in the game whose figures begin at `at`. */
function halfPoints(items: Float64Array, at: number, seat: number): number {
  const forfeiter = items[at + ITEM.forfeiter];
  if (forfeiter !== NOBODY) return forfeiter === seat ? 0 : 2;
  return 1 + Math.sign(items[at + ITEM.score + seat] - items[at + ITEM.score + 1 - seat]);
}

/** How a meeting went for the entrant who began its first game. */
export class Meeting {
  /** Out of 2 each. One-player games have a single result. */
  readonly results: number[];
  /** Over the results that were played to the end; positive is good. */
  margin = 0;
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
    const oneEnded = items[one + ITEM.forfeiter] === NOBODY;
    const otherEnded = items[other + ITEM.forfeiter] === NOBODY;
    this.isWhole = oneEnded && otherEnded;
    this.ownForfeits = Number(items[one + ITEM.forfeiter] === 0) + Number(items[other + ITEM.forfeiter] === 1);
    this.otherForfeits = Number(items[one + ITEM.forfeiter] === 1) + Number(items[other + ITEM.forfeiter] === 0);
    if (this.results.length === 1) {
      this.finished = Number(oneEnded && otherEnded);
      this.margin = this.finished ? this.sign * (items[one] - items[other]) : 0;
      this.results[0] = 1 + (this.finished ? Math.sign(this.margin) : Number(oneEnded) - Number(otherEnded));
    } else {
      this.finished = Number(oneEnded) + Number(otherEnded);
      this.margin = (oneEnded ? items[one] - items[one + 1] : 0) + (otherEnded ? items[other + 1] - items[other] : 0);
      this.results[0] = halfPoints(items, one, 0);
      this.results[1] = halfPoints(items, other, 1);
    }
    return this;
  }

  /** Half-points out of 4: a single result counts double. */
  get pairScore(): number {
    return this.results[0] + this.results[this.results.length - 1];
  }
}
