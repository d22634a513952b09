import type { Seed } from "../../games/random.ts";
import type { GameNumbers } from "./bot-numbers.ts";
import { type Contestant, contestantsOf } from "./contestant.ts";
import type { Deals } from "./deals.ts";
import type { FaultRecord, PlainRecord } from "./game-record.ts";
import type { Hashes } from "./hasher.ts";
import type { Lineup } from "./lineup.ts";
import type { LongGame } from "./move-log.ts";
import type { GameFacts } from "./open-game.ts";
import type { Plan } from "./plan.ts";
import type { Streak } from "./streaks.ts";
import { type Counting, type TallyShape, tallyShape } from "./tally.ts";

/** What a batch returns beside its tally and its faults. */
export interface Wanted {
  /** The rows of games.csv, and those of boards.csv. */
  gameRows?: boolean;
  boardRows?: boolean;
  /** Each game's record, with or without its moves. */
  records?: "figures" | "moves";
  /** The scoresheet of all its games. */
  sheet?: boolean;
  /** The folder into which a referee program's logs go. */
  logs?: string;
}

/** The unit of work. It is plain JSON, and the same for a thread and for another machine. */
export interface Batch {
  plan: Plan;
  contestants: Contestant[];
  lineup: Lineup;
  shape: TallyShape;
  /** The batch is games `from` to `to - 1`, counted from 0 over all the games of all the boards. */
  from: number;
  to: number;
  /** A batch begins and ends at a multiple of this many games, such as the two of a pair. */
  grain: number;
  /** The number that game `from` has in games.csv. */
  firstGame: number;
  /** Boards from a user or a search, beginning with that of game `from`. Without them the worker makes its own. */
  boards?: unknown[];
  /** Seeds the players of every board as on board 1 under this seed, so that a board plays the same anywhere. */
  fixedSeed?: Seed;
  /** This is set where no running copy of a user's bot may meet the same deal twice. */
  deals?: Deals;
  wanted: Wanted;
}

/** A worker may stop early, so `to` can fall short of the batch's. */
export interface BatchResult {
  from: number;
  to: number;
  gameRows: Uint8Array;
  boardRows: Uint8Array;
  faults: FaultRecord[];
  /** These are there for the games in which a bot has reported any. The rows do not have them yet. */
  numbers: GameNumbers[];
  /** The cells of a tally that covers the boards which lie wholly within the batch. */
  tally: Float64Array;
  /** The scoresheet's cells for the other games: those of a board that had begun before, and of one that goes on after. */
  head: Float64Array;
  tail: Float64Array;
  /** The scoresheet's cells for all games, if they were wanted. */
  sheet: Float64Array;
  records: PlainRecord[];
  longGames: LongGame[];
  hashes: Hashes;
  /** One for each contestant. */
  streaks: Streak[];
  /** The end of what each entrant printed, by its label. */
  output: [string, string][];
  warnings: [entrant: number, text: string][];
  /** The contestant whose timeouts stopped the batch, which may then end in the middle of a pair. */
  stalled?: number;
  busyMs: number;
  /** Says that the rows have been used, so that their memory can hold another batch. */
  recycle?(): void;
}

/** Boards that need not all be in memory. An array is such a list. */
export interface BoardList {
  readonly length: number;
  slice(from: number, to: number): unknown[];
}

export const boardIn = (boards: BoardList, index: number) => boards.slice(index, index + 1)[0];

/** A list that works out each board from its index when it is asked for. */
export function boardList(length: number, boardAt: (index: number) => unknown): BoardList {
  return { length, slice: (from, to) => Array.from({ length: to - from }, (_, i) => boardAt(from + i)) };
}

/** Any number of games, which are yet to be cut into batches. Its list of boards begins with board 1. */
export type Work = Omit<Batch, "boards"> & { boards?: BoardList };

interface WorkOrder extends Pick<Work, "plan" | "lineup" | "wanted" | "boards" | "fixedSeed" | "deals"> {
  /** By default, the plan's entrants as they were entered. */
  contestants?: Contestant[];
  /** Work whose tally goes unused need not say what counts. */
  counting?: Counting;
  /** The work is `boardCount` boards, after the first `boardsBefore`. */
  boardsBefore: number;
  boardCount: number;
}

/** The work of playing a lineup on some boards, in batches of whole boards. */
export function workOnBoards(game: GameFacts, order: WorkOrder): Work {
  const { boardsBefore, boardCount, contestants = contestantsOf(order.plan), counting, ...rest } = order;
  const perBoard = order.lineup.games.length;
  return {
    ...rest,
    contestants,
    shape: tallyShape(contestants.length, game, counting ?? { rankBy: "wins" }),
    from: boardsBefore * perBoard,
    to: (boardsBefore + boardCount) * perBoard,
    grain: perBoard,
    firstGame: boardsBefore * perBoard + 1,
  };
}

/** Cuts a batch out of some work. */
export function batchOf(work: Work, from: number, to: number): Batch {
  const perBoard = work.lineup.games.length;
  const boards = work.boards?.slice(Math.floor(from / perBoard), Math.ceil(to / perBoard));
  return { ...work, from, to, firstGame: work.firstGame + from - work.from, boards };
}
