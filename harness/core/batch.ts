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
}

/** The unit of work: plain JSON, the same for a thread and for another machine. */
export interface Batch extends Lineup {
  plan: Plan;
  contestants: Contestant[];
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
  /** Whether to write the rows of games.csv and boards.csv. */
  rows: boolean;
  /** Also return each game's record, with or without its moves. */
  collect?: "figures" | "moves";
  /** Also return each game's figures. */
  itemise?: boolean;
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
  records: PlainRecord[];
  hashes: Hashes;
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
