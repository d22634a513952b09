import type { RankBy, Seat } from "./game.ts";
import type { Random } from "./random.ts";

/** A game as its author writes it. Boards, states and moves are plain JSON values. */
export interface GameDefinition<Board = unknown, State = unknown, Move = unknown, Settings = Record<string, unknown>> {
  name: string;
  describe?: string;
  players: 1 | 2;
  /** Each becomes a flag, with this default and of this type. */
  options?: Settings;
  board(random: Random, options: Settings): Board;
  start(board: Board): State;
  /** Who moves, 0 or 1, or null when the game is over. */
  turn(state: State): Seat | null;
  /** Every legal move. A game with too many to list has `check` instead. */
  moves?(state: State): readonly Move[];
  /** Turns a reply, a value or a line of text, into a legal move, or throws an error that says why not. */
  check?(state: State, reply: unknown): Move;
  /** May change `state` and return it. */
  play(state: State, move: Move): State;
  score(state: State, seat: Seat): number;

  /** What a player is told at the start; by default the board. */
  setup?(board: Board, seat: Seat): unknown;
  /** What a player is shown for each move; by default the state. */
  view?(state: State, seat: Seat): unknown;
  /** One word. */
  moveText?(move: Move): string;
  draw?(state: State): string;
  /** For one player: which scores are better; by default the highest. */
  best?: "lowest" | "highest";
  /** What decides ranks and verdicts unless `--rank-by` says otherwise; by default wins. */
  rankBy?: RankBy;
  /** What a score counts. */
  unit?: string;
  /** A player who has not finished within this many moves forfeits; by default 100000. */
  maxMoves?: number;
  /**
   * Returns a function that gives the end result of perfect play from an unfinished state: the first player's
   * score minus the second's, or the only player's score. Needs `moves`.
   */
  solve?(board: Board): (state: State) => number;
  /** Simpler boards for `hunt` to try, the boldest step first. */
  shrink?(board: Board): Iterable<Board>;
}
