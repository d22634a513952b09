import type { RankBy } from "../../games/game.ts";
import type { Contestant } from "./contestant.ts";
import type { FaultRecord, PlainRecord } from "./game-record.ts";
import type { Hashes } from "./hasher.ts";
import type { Plan } from "./plan.ts";
import type { Streak } from "./streaks.ts";
import type { TallyShape } from "./tally.ts";

/** The games played on every board, and which of them are compared. */
export interface Lineup {
  /** The contestants of each game, in seat order. */
  seatings: number[][];
  /** Two games, by their place in `seatings`, whose first players meet: a pair, or two one-player games. */
  meetings: [number, number][];
  /** Board after board takes the next of these, and `seatings` names places in it. */
  orders?: number[][];
  /** In a tuning each order is a duel instead, which has this many boards. Nothing is tallied, and a timeout ends a duel. */
  duels?: { firstBoard: number; boardsEach: number };
  /** For three players or more, where the first two contestants are compared. */
  comparesBy?: RankBy;
}

export const duelOn = ({ firstBoard, boardsEach }: NonNullable<Lineup["duels"]>, board: number) =>
  Math.floor((board - firstBoard) / boardsEach);

/** The contestants of each game on one board. */
export function seatingsOn({ seatings, orders, duels }: Lineup, board: number): number[][] {
  const order = orders?.[duels ? duelOn(duels, board) : (board - 1) % orders.length];
  return order ? seatings.map((seating) => seating.map((place) => order[place])) : seatings;
}

/** The unit of work: plain JSON, the same for a thread and for another machine. */
export interface Batch extends Lineup {
  plan: Plan;
  contestants: Contestant[];
  shape: TallyShape;
  /** Games `from` to `to - 1`, counted from 0 over all the games of all the boards. */
  from: number;
  to: number;
  /** A batch begins and ends at a multiple of this many games, such as the two of a pair. */
  grain: number;
  /** The number of game `from`. */
  firstGame: number;
  /** Boards from a user or a search, from that of game `from` on. Without them the worker makes its own. */
  boards?: unknown[];
  /** Seeds the players of every board as on board 1 under this seed, so that a board plays the same anywhere. */
  fixedSeed?: number;
  /** Whether to write the rows of games.csv and boards.csv. */
  rows: boolean;
  /** Also return each game's record, with or without its moves. */
  collect?: "figures" | "moves";
  /** Also return each game's figures. */
  itemise?: boolean;
}

/** A worker may stop early, so `to` can fall short of the batch's. */
export interface BatchResult {
  from: number;
  to: number;
  /** Rows of games.csv and of boards.csv. */
  games: Uint8Array;
  boards: Uint8Array;
  faults: FaultRecord[];
  /** It covers the boards that lie wholly within the batch. */
  tally: Float64Array;
  /** The figures of the other games: those of a board that had begun before, and of one that goes on after. */
  loose: [head: Float64Array, tail: Float64Array];
  items?: Float64Array;
  records: PlainRecord[];
  hashes: Hashes;
  streaks: Streak[];
  /** The end of what entrants printed, by label. */
  output: [string, string][];
  warnings: [entrant: number, text: string][];
  /** An entrant whose timeouts stopped the batch. Nothing else in the result then counts. */
  stalled?: number;
  busyMs: number;
  /** Says that the rows have been used, so that their memory can hold another batch. */
  recycle?(): void;
}

/** Boards that need not all be in memory. An array is one. */
export interface BoardList {
  readonly length: number;
  slice(from: number, to: number): unknown[];
}

export const boardIn = (boards: BoardList, index: number) => boards.slice(index, index + 1)[0];

/** Any number of games, to be cut into batches. Its boards begin with board 1. */
export type Work = Omit<Batch, "boards"> & { boards?: Pick<BoardList, "slice"> };

export function part(whole: Work, from: number, to: number): Batch {
  const perBoard = whole.seatings.length;
  const boards = whole.boards?.slice(Math.floor(from / perBoard), Math.ceil(to / perBoard));
  return { ...whole, from, to, firstGame: whole.firstGame + from - whole.from, boards };
}
