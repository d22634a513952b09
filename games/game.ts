import type { Option } from "./options.ts";
import type { Random } from "./random.ts";

export type Seat = 0 | 1;

/** A board as a row of boards.csv. Lists are written as JSON. */
export type BoardRecord = Record<string, unknown>;

/** A number that describes a board. It is a column of games.csv, and breakdown.csv groups by it. */
export interface Trait<Board> {
  of(board: Board): number;
  /** The upper end of each band, ascending. */
  bands: readonly number[];
}

/** Perfect play on one board. */
export interface PerfectPlay<State, Move> {
  /** What the player to move reaches with perfect play: a margin for two players, a score for one. */
  value(state: State): number;
  /** How much of that value a legal move gives away. Never negative. */
  regret(state: State, move: Move): number;
  best(state: State): Move;
}

/** A boards file that is not JSON, cut into cells. */
export interface Table {
  delimiter: string;
  rows: { line: number; cells: string[] }[];
}

/**
 * A game under given options. The referee alone holds boards and states; a player gets a set-up once and a view
 * for each move, both plain JSON values that share nothing writable with the referee.
 */
export interface Rules<Board = unknown, State = unknown, Move = unknown, Setup = unknown, View = unknown> {
  /** Boards are drawn one by one, or dealt from a deck that holds each once (which allows `--boards all`). */
  boards: { draw(random: Random): Board } | { deck(random: Random): ArrayLike<Board> };
  start(board: Board): State;
  /** Who moves, or null when the game is over. */
  turn(state: State): Seat | null;
  setup(board: Board, seat: Seat): Setup;
  view(state: State, seat: Seat): View;
  /** Turns a player's reply, a value or a line of text, into a legal move, or throws an error that says why not. */
  check(state: State, reply: unknown): Move;
  /** May change `state` and return it. */
  play(state: State, move: Move): State;
  score(state: State, seat: Seat): number;
  /** A player who has not finished within this many moves forfeits. */
  maxMoves(board: Board): number;

  /** One word, which `check` reads back. */
  moveText(move: Move): string;
  /** What follows the game's name, `start SEED` and `move` in the line protocol. */
  greetingText(): string;
  setupText(setup: Setup): string;
  viewText(view: View): string;
  /** The position for a person to read, giving away nothing that the player may not know. */
  draw(state: State): string;
  /** For a game played on a row: all its cells, and the part that remains. The report draws it. */
  row?(state: State): { cells: readonly number[]; from: number; to: number };
  /** A sentence for a person about to play. */
  howToMove: string;

  record(board: Board): BoardRecord;
  /** The reverse of `record`. Cells may arrive as text. Throws an InputError. */
  readBoard(record: BoardRecord): Board;
  /** For layouts beyond one column per field of the record. */
  readTable?(table: Table): { line: number; record: BoardRecord }[];

  traits: Record<string, Trait<Board>>;
  /** Who plays when the user names nobody. */
  entrants: readonly string[];
  /** For one player: which scores win, what they count, and up to where the leaderboard counts each score. */
  measure: { best: "lowest" | "highest"; unit: string; distribution?: number };

  solve?(board: Board): PerfectPlay<State, Move>;
  /** Every legal move. */
  moves?(state: State): readonly Move[];
  /** Simpler boards, the boldest step first. Repeating it must come to an end. */
  shrink?(board: Board): Iterable<Board>;
}

export interface Game<Settings = Record<string, unknown>> {
  name: string;
  /** A name shared by games whose strategies are the same. */
  family?: string;
  describe: string;
  players: 1 | 2;
  options: Record<string, Option>;
  /** Sets of options that `hunt` searches in turn, small boards first. */
  huntingGrounds?: readonly Record<string, string>[];
  /** Defaults for `play`, where the usual boards would be too large for a person. */
  forPeople?: Record<string, string>;
  /** Throws an InputError when the options do not fit together. */
  rules(options: Settings): Rules;
}
