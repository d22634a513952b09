import type { Outcomes, PictureContext, RankBy, Seat, WhoMoves } from "./game.ts";
import type { Random } from "./random.ts";

/** An option with more to say than its default. */
export interface OptionSpec<Value> {
  default: Value;
  describe?: string;
  /** For a number: its bounds, both included, and whether it must be whole. */
  min?: number;
  max?: number;
  whole?: boolean;
}

export type OptionValues<Declared> = { players: number } & {
  [Name in keyof Declared]: Declared[Name] extends OptionSpec<infer Value> ? Value : Declared[Name];
};

/**
 * A game as its author writes it. Boards, states and moves are plain JSON values. `Played` is what `play` gets: a move,
 * a list of simultaneous moves, or an outcome of chance.
 */
export interface GameDefinition<
  Board = unknown,
  State = unknown,
  Move = unknown,
  Settings = Record<string, unknown>,
  Played = Move,
  View = unknown,
  Setup = unknown,
> {
  name: string;
  describe?: string;
  /** From 1 to 8, or a range from which `--players` picks. */
  players: number | readonly [least: number, most: number];
  /** Each becomes a flag, with this default and of this type. */
  options?: Settings;
  board(random: Random, options: OptionValues<Settings>): Board;
  start(board: Board, options: OptionValues<Settings>): State;
  /** A seat, a list of seats that move at once, "chance", or null when the game is over. */
  turn(state: State): WhoMoves;
  /** Every legal move. A game with too many to list has `check` instead. */
  moves?(state: State, seat: Seat): readonly Move[];
  /** Turns a reply, a value or a line of text, into a legal move, or throws an error that says why not. */
  check?(state: State, reply: unknown, seat: Seat): Move;
  /** At a chance turn: each outcome with its probability. */
  chance?(state: State): Outcomes<NoInfer<Played>>;
  /** May change `state` and return it. `random` is for chance that need not be searched. */
  play(state: State, move: Played, random: Random): State;
  score(state: State, seat: Seat): number;
  /** A guess at a seat's final score, for `lookahead` and for taking luck out of the margin. */
  evaluate?(state: State, seat: Seat): number;
  /** For speed: a copy that `play` can change, and a value that is alike only for states that go on alike. */
  clone?(state: State): State;
  key?(state: State): string | number;
  /** Whether `view` hides anything. A game that has a `view` and does not say is taken to. */
  hidden?: boolean;
  /** What a player is told at the start; by default the board, or `{}` with `hidden: true`. */
  setup?(board: Board, seat: Seat): Setup;
  /** What a player is shown for each move; by default the state. */
  view?(state: State, seat: Seat): View;
  /** One word. */
  moveText?(move: Move): string;
  /** What a program gets in place of JSON: one line each, made from the set-up and from the view. */
  setupText?(setup: Setup): string;
  viewText?(view: View): string;
  /** The position as text. In a hidden game, as `seat` may see it. */
  draw?(state: State, seat: Seat): string;
  /** The position as an SVG document, for replays. They are watched after the game, so it may show what was hidden. */
  picture?(state: State, context: PictureContext<NoInfer<Played>>): string;
  /** A sentence for what `play` is about to get in this state: a move, a list of simultaneous moves, or an outcome. */
  describeMove?(state: State, move: NoInfer<Played>, names: readonly string[]): string;
  /** A sentence for a person about to play. */
  howToMove?: string;
  /** For one player: which scores are better; by default the highest. */
  best?: "lowest" | "highest";
  /** What decides ranks and verdicts unless `--rank-by` says otherwise; by default wins, or the score for one player. */
  rankBy?: RankBy;
  /** What a score counts. */
  unit?: string;
  /** After this many moves (100000) several players keep their scores as they stand, and one alone forfeits. */
  maxMoves?: number;
  /** Who plays when the user names nobody, the strongest last. */
  entrants?: readonly string[];
  /**
   * Returns a function that gives the end result of perfect play from an unfinished state: the first player's
   * score minus the second's, or the only player's score. With "search", turneu works that out. Needs `moves`.
   */
  solve?: "search" | { solve(board: Board): (state: State) => number }["solve"];
  /** Numbers that describe a board. Each is a column of games.csv, and breakdown.csv groups by it. */
  traits?: Record<string, { of(board: Board, options: OptionValues<Settings>): number }["of"]>;
  /** Reads a board in the game's usual notation, from a line of a boards file or from `--position`. Throws if it cannot. */
  readBoard?(text: string, options: OptionValues<Settings>): NoInfer<Board>;
  /** Simpler boards for `hunt` to try, the boldest step first. */
  shrink?(board: Board): Iterable<Board>;
  /** Members that depend on the options. They take the place of those above. */
  withOptions?(
    options: OptionValues<Settings>,
  ): Partial<Omit<GameDefinition<Board, State, Move, Settings, Played, View, Setup>, "name" | "players" | "options">>;
}

/** A definition whose number of players is settled. */
export type Definition = Omit<GameDefinition, "players"> & { players: number };
