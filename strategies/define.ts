import type { Setup as CodeSetup, View as CodeView } from "../games/codes/space.ts";
import type { GameDefinition } from "../games/definition.ts";
import type { Move as HanoiMove, Position as Towers } from "../games/hanoi/towers.ts";
import type { Board, Move, Position } from "../games/tickets/index.ts";
import type { Strategy } from "./strategy.ts";

type CodeGame = "codes" | "bulls-and-cows" | "mastermind" | "words" | "wordle";
type For<Game, Setup, View, Reply> = Strategy<Setup, View, Reply> & { game: Game };

/** Gives a strategy its types. It changes nothing, so a module can do without it. */
export function defineStrategy(strategy: For<"tickets", Board, Position, Move>): Strategy<Board, Position, Move>;
export function defineStrategy(
  strategy: For<CodeGame, CodeSetup, CodeView, string>,
): Strategy<CodeSetup, CodeView, string>;
export function defineStrategy(strategy: For<"hanoi", Towers, Towers, HanoiMove>): Strategy<Towers, Towers, HanoiMove>;
export function defineStrategy<Setup, View, Reply>(
  strategy: Strategy<Setup, View, Reply>,
): Strategy<Setup, View, Reply>;
export function defineStrategy(strategy: Strategy<never, never>): Strategy<never, never> {
  return strategy;
}

/** A bot that imports its game may leave out the arguments that this game does not use. */
export interface Callable<Board, State, Move, Played> {
  start(board: Board): State;
  moves?(state: State): readonly Move[];
  check?(state: State, reply: unknown): Move;
  play(state: State, move: Played): State;
  draw?(state: State): string;
}

/** Gives a game its types. */
export function defineGame<
  Board,
  State,
  Move,
  Settings = Record<string, never>,
  Played = Move,
  View = State,
  Setup = Board,
>(
  game: GameDefinition<Board, State, Move, Settings, Played, View, Setup>,
): GameDefinition<Board, State, Move, Settings, Played, View, Setup> & Callable<Board, State, Move, Played>;
export function defineGame(game: unknown): unknown {
  return game;
}
