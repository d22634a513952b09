import type { Plan } from "./plan.ts";
import type { Fault } from "./player.ts";
import type { TallyShape } from "./tally.ts";

/** The games played on every board, and which of them are compared. */
export interface Lineup {
  /** The entrants of each game, in seat order. */
  seatings: number[][];
  /** Two games, by their place in `seatings`, whose first players meet: a pair, or two one-player games. */
  meetings: [number, number][];
}

/** The unit of work: plain JSON, the same for a thread and for another machine. */
export interface Batch extends Lineup {
  plan: Plan;
  shape: TallyShape;
  /** Boards `from` to `to - 1`. */
  from: number;
  to: number;
  /** The number of the first game on board `from`. */
  firstGame: number;
  /** Boards from a user or a search. Without them the worker makes its own. */
  boards?: unknown[];
  /** Seeds the players of every board as on board 1 under this seed, so that a board plays the same anywhere. */
  fixedSeed?: number;
  /** Gives the first entrant, and no other, different random numbers. */
  salt?: number;
  /** Also return each game's figures. */
  itemise?: boolean;
}

export interface FaultRecord extends Fault {
  game: number;
  board: number;
  entrant: number;
  opponent?: number;
  /** The move that was due, counting both players' from 1; 0 for the set-up. */
  move: number;
}

/** Each game's figures are a run of these fields. The second seat's follow the first's. */
export const ITEM = { score: 0, regret: 2, ms: 4, forfeiter: 6, fields: 7 } as const;
/** In the field `forfeiter`, which otherwise holds a seat. */
export const NOBODY = -1;

/** An entrant's timeouts in a row: before its first other result, and since its last. */
export interface Streak {
  leading: number;
  trailing: number;
  broken: boolean;
}

/** A worker may stop early, after any whole board, so `to` can fall short of the batch's. */
export interface BatchResult {
  from: number;
  to: number;
  /** Rows of games.csv and of boards.csv. */
  games: Uint8Array;
  boards: Uint8Array;
  faults: FaultRecord[];
  tally: Float64Array;
  items?: Float64Array;
  streaks: Streak[];
  /** The end of what entrants printed, by label. */
  output: [string, string][];
  /** An entrant whose timeouts stopped the batch. Nothing else in the result then counts. */
  stalled?: number;
  busyMs: number;
  /** Says that the rows have been used, so that their memory can hold another batch. */
  recycle?(): void;
}

/** The same batch for only some of its boards. */
export function part(whole: Batch, from: number, to: number): Batch {
  const skipped = from - whole.from;
  return {
    ...whole,
    from,
    to,
    firstGame: whole.firstGame + skipped * whole.seatings.length,
    boards: whole.boards?.slice(skipped, to - whole.from),
  };
}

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
  private readonly sign: number;

  constructor(players: number, best: "lowest" | "highest") {
    this.results = new Array<number>(players).fill(0);
    this.sign = best === "lowest" ? -1 : 1;
  }

  /** Reads the two games whose figures begin at `one` and `other`. */
  read(items: Float64Array, one: number, other: number): this {
    const oneEnded = items[one + ITEM.forfeiter] === NOBODY;
    const otherEnded = items[other + ITEM.forfeiter] === NOBODY;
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
