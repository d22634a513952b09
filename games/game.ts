import type { Options } from "./options.ts";
import type { Random } from "./random.ts";

/** Counted from 0. */
export type Seat = number;

export const MAX_PLAYERS = 8;
export const SEAT_NAMES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"] as const;

/** A seat, several seats that move at once, chance, or null when the game is over. */
export type WhoMoves = Seat | readonly Seat[] | "chance" | null;

/** All that may happen at a chance turn. The probabilities sum to 1. */
export type Outcomes<Outcome = unknown> = readonly (readonly [outcome: Outcome, probability: number])[];

/** A board as a row of boards.csv. Lists are written as JSON. */
export type BoardRecord = Record<string, unknown>;

/** A number that describes a board. It is a column of games.csv, and breakdown.csv groups by it. */
export interface Trait<Board> {
  of(board: Board): number;
  /** The upper end of each band, ascending. */
  bands: readonly number[];
  /** A run chooses the bands from its boards, and reports the values that fell into each. Otherwise they are of whole numbers from 1. */
  isOpenEnded?: boolean;
}

/** Perfect play on one board. */
export interface PerfectPlay<State, Move> {
  /** The end result of perfect play from here: the first seat's margin, or the only player's score. */
  value(state: State): number;
  /** How much of that value a legal move gives away. Never negative. */
  regret(state: State, move: Move): number;
  best(state: State): Move;
}

/** A solver that works from the rules, and keeps what it finds for later boards. */
export interface SharedSearch {
  /** How many it has seen. */
  readonly positions: number;
  /** Solves all that can follow a state, with a pause now and then. */
  solve(state: unknown): Generator<void>;
  /** What it has found so far, in memory that the same game can adopt in other threads. */
  share(): unknown[];
  adopt(shared: unknown[]): void;
  /** Returns what it has found so far as bytes, which a later command can restore. */
  save(): Uint8Array[][];
  /** Takes over what was saved if that covers all these states, and returns whether it did. */
  restore(saved: Uint8Array[][], states: unknown[]): boolean;
}

/** A row of a boards file that is not JSON. */
export interface SheetRow {
  line: number;
  /** The row as it was written. */
  text: string;
  cells: string[];
}

/** Reads a spreadsheet's rows as they come, and is called once more without any at the end. */
export type SheetReader = (rows: SheetRow[] | undefined) => { line: number; record: BoardRecord }[];

/** The first rows of a spreadsheet, and the fields of a board that flags supply where the file has none. */
export interface SheetHead {
  delimiter: string;
  rows: SheetRow[];
  isWhole: boolean;
  given: BoardRecord;
}

/** How a game goes on from any position. A search needs nothing else. */
export interface Rules<State = unknown, Move = unknown> {
  turn(state: State): WhoMoves;
  /** Every legal move. */
  moves?(state: State, seat: Seat): readonly Move[];
  chance?(state: State): Outcomes<Move>;
  /** Gets a move, a list of simultaneous moves, or an outcome. May change `state` and return it. */
  play(state: State, move: Move, random: Random): State;
  score(state: State, seat: Seat): number;
  /** A guess at a seat's final score. */
  evaluate?(state: State, seat: Seat): number;
  /** By default a deep copy. */
  clone?(state: State): State;
  /** Alike for states from which the game goes on alike. By default the whole state counts. */
  key?(state: State): string | number;
  /** Whether chance has a part, at turns of its own or inside `play`. */
  hasChance?: boolean;
}

/** How boards are made, stored and described. Even a game that a referee program plays has this much. */
export interface BoardFormat<Board = unknown> {
  /** Boards are drawn one by one, or dealt from a deck that holds each once (which allows `--boards all`). */
  source: { draw(random: Random): Board } | { deck(random: Random): ArrayLike<Board> };
  record(board: Board): BoardRecord;
  /** The reverse of `record`. Cells may arrive as text. Throws an InputError. */
  read(record: BoardRecord): Board;
  /** Reads a record that a user wrote, where that allows other forms or needs more checks than a stored one. */
  readGiven?(record: BoardRecord): Board;
  /** Reads spreadsheets whose layout is not one column for each field of the record, and leaves the others alone. */
  sheetReader?(head: SheetHead): SheetReader | undefined;
  /** Whether a line of text can be a board in the game's own notation, which may have commas and semicolons. */
  hasNotation?: boolean;
  /** Whether a board is any JSON value, which users give and get as it is. Otherwise they know it by its record. */
  isJsonValue?: boolean;
  traits: Record<string, Trait<Board>>;
}

/** Where games begin. */
export interface Boards<Board = unknown, State = unknown> extends BoardFormat<Board> {
  start(board: Board): State;
  /** The game ends after this many moves. Several players keep their scores as they stand, and one alone forfeits. */
  maxMoves(board: Board): number;
  /** Simpler boards, the boldest step first. Repeating it must come to an end. */
  shrink?(board: Board): Iterable<Board>;
}

/** What a player is shown: a set-up once, and a view for each move. Neither shares anything writable with the game. */
export interface Views<Board = unknown, State = unknown, Setup = unknown, View = unknown> {
  setup(board: Board, seat: Seat): Setup;
  /** Whether a user's game says what the set-up is. */
  hasOwnSetup?: boolean;
  /** Whether a seat is kept from the state, and from the others' moves. */
  hides?: boolean;
  view(state: State, seat: Seat): View;
}

/** How moves, set-ups and views are read and written. */
export interface Notation<State = unknown, Move = unknown, Setup = unknown, View = unknown> {
  /** Turns a player's reply, a value or a line of text, into a legal move, or throws an error that says why not. `legal` saves listing them again. */
  check(state: State, reply: unknown, seat: Seat, legal?: readonly Move[]): Move;
  /** One word, which `check` reads back. */
  moveText(move: Move): string;
  /** A move as a bot would give it, sharing nothing writable with the game. By default a copy. */
  moveValue?(move: Move): unknown;
  /** What follows the game's name, `start SEED` and `move` in the line protocol. */
  greetingText(): string;
  setupText(setup: Setup): string;
  viewText(view: View): string;
  /** For a user's game: whether it writes these itself. Otherwise they are written as JSON. */
  hasOwnText?: { setup: boolean; view: boolean };
}

/** What a picture may show besides the position. */
export interface PictureContext<Move = unknown> {
  /** The players' names, by seat. They are plain text, which the picture must escape. */
  names: readonly string[];
  /** The latest move by a seat, or the list of the latest simultaneous moves. It is undefined at the start. */
  lastMove?: Move;
  /** The latest outcome of chance, if it came after the latest move. */
  lastOutcome?: Move;
  /** If the latest move was a mistake, this is the move that should have been played in its place. */
  bestMove?: Move;
}

/** A game for people to look at. */
export interface Display<State = unknown, Move = unknown> {
  /** The position, for an onlooker. */
  draw(state: State): string;
  /** The position as one seat may see it, in a game that hides something. */
  drawFor?(state: State, seat: Seat): string;
  /** Whether a replay needs a drawing after each move to be followed. */
  drawsEveryMove?: boolean;
  /**
   * Draws the position as an SVG document, which the report shows as an image. The report stores only what changes
   * from move to move, line by line, so each part that can change should have a line of its own.
   */
  picture?(state: State, context: PictureContext<Move>): string;
  /** A sentence for what the rules are about to play in this state: a move, a list of simultaneous moves, or an outcome. */
  describeMove?(state: State, move: Move, names: readonly string[]): string;
  /** A sentence for a person about to play. */
  howToMove: string;
  /** The answer to a request for a hint, if the game has none to give. By default `howToMove`. */
  withoutHint?: string;
  /** What a person is asked for, if not just a move. */
  prompt?: string;
  /** What a person is told at the end, if not just the score. */
  ending?(state: State): string;
}

export const RANK_BY = ["wins", "margin", "score", "regret", "relative"] as const;
/** What counts: games won, the lead over the opponent, a player's own total, or what its mistakes cost. */
export type RankBy = (typeof RANK_BY)[number];

/** For one player: which scores win, what they count, and up to where the leaderboard counts each score. */
export interface Measure {
  best: "lowest" | "highest";
  unit: string;
  /** Whether a game of several players asks for the lowest score to win, which is not supported. */
  asksForLowest?: boolean;
  distribution?: number;
  /** By default, wins. */
  rankBy?: RankBy;
}

/** A game under given options. Only the referee holds its boards and states. */
export interface GameParts<Board = unknown, State = unknown, Move = unknown, Setup = unknown, View = unknown> {
  /** If the options have chosen it. */
  players?: number;
  rules: Rules<State, Move>;
  boards: Boards<Board, State>;
  views: Views<Board, State, Setup, View>;
  notation: Notation<State, Move, Setup, View>;
  display: Display<State, Move>;
  measure: Measure;
  /** Who plays when the user names nobody, the strongest last. */
  entrants: readonly string[];
  solve?(board: Board): PerfectPlay<State, Move>;
  /** The flag that would give the game a solver, if it has none without it. */
  solverFlag?: string;
  /** What `solve` draws on, if that searches. */
  search?: SharedSearch;
  /** For a one-player game with a secret: the same game with a person in the second seat, who holds it and answers. */
  withSecretHolder?(): GameParts;
}

export interface Game<Settings = Record<string, unknown>, Setup = unknown, View = unknown> {
  name: string;
  /** Shared by games whose strategies are the same. `title` names them all in a sentence. */
  family?: { name: string; title: string };
  describe: string;
  /** Unless its options choose another number. */
  players: number;
  options: Options;
  /** Throws an InputError when the options do not fit together. */
  create(options: Settings): GameParts<unknown, unknown, unknown, Setup, View>;
  /** The flag by which `solve` and `play` take one board. It is named after a field of the record. */
  boardFlag?: { name: string; describe: string };
  /** Named kinds of board, for `list`. */
  boardFamilies?: Record<string, { describe: string }>;
  /** Sets of options that `hunt` searches in turn, small boards first. */
  huntOptions?: readonly Record<string, string>[];
  /** Defaults for `play` beside the options `given`, where the usual boards would be too large for a person. */
  playOptions?(given: Record<string, unknown>): Record<string, string>;
}

/** The names under which a bot may know the game. */
export const namesOf = ({ name, family }: Pick<Game, "name" | "family">) => (family ? [name, family.name] : [name]);
