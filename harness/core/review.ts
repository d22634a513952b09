import type { GameParts, Seat } from "../../games/game.ts";
import { InputError, messageOf, quoted } from "../../games/input-error.ts";
import type { OpenGame } from "./open-game.ts";

export interface Step {
  /** From 1, counting both players' moves. */
  number: number;
  seat: Seat;
  move: string;
  /** Both are there if the game has a solver. Without regret, the best move is the one played. */
  regret?: number;
  best?: string;
}

/** Goes over a recorded game again, rating each move. */
export class Review {
  /** The position before the next move. Later moves may change it in place. */
  state: unknown;
  private readonly game: GameParts;
  private readonly perfectPlay;
  private played = 0;

  constructor(game: GameParts, board: unknown) {
    this.game = game;
    this.state = game.boards.start(board);
    this.perfectPlay = game.solve?.(board);
  }

  get turn(): Seat | null {
    return this.game.rules.turn(this.state);
  }

  /** For the player to move, under perfect play. */
  get value(): number | undefined {
    return this.perfectPlay?.value(this.state);
  }

  get bestMove(): string | undefined {
    return this.perfectPlay && this.game.notation.moveText(this.perfectPlay.best(this.state));
  }

  scores(players: number): number[] {
    return ([0, 1] as const).slice(0, players).map((seat) => this.game.rules.score(this.state, seat));
  }

  /** Plays a legal move, as `check` gives it. */
  advance(move: unknown): Step {
    const { game, perfectPlay, state } = this;
    const step: Step = { number: ++this.played, seat: this.turn ?? 0, move: game.notation.moveText(move) };
    if (perfectPlay) {
      step.regret = perfectPlay.regret(state, move);
      step.best = step.regret > 0 ? this.bestMove : step.move;
    }
    this.state = game.rules.play(state, move);
    return step;
  }

  /** Plays a move from the record. */
  play(text: string): Step {
    let move: unknown;
    try {
      if (this.turn === null) throw new Error("the game is over");
      move = this.game.notation.check(this.state, text);
    } catch (error) {
      throw new InputError(`move ${this.played + 1}, ${quoted(text)}, cannot be played: ${messageOf(error)}`);
    }
    return this.advance(move);
  }
}

export interface Mistake extends Step {
  /** As the game draws it. */
  position: string;
}

export function firstMistake(game: GameParts, board: unknown, moves: string[], seat: number): Mistake | undefined {
  const review = new Review(game, board);
  for (const move of moves) {
    const position = game.display.draw(review.state);
    const step = review.play(move);
    if (step.seat === seat && step.regret) return { ...step, position };
  }
  return undefined;
}

/** Perfect play by all, from the start to the end. The game must have a solver. */
export function bestLine(game: OpenGame, board: unknown): { value: number; totals: number[]; line: string[] } {
  const review = new Review(game, board);
  const value = review.value ?? 0;
  const line: string[] = [];
  while (review.turn !== null && line.length < game.boards.maxMoves(board))
    line.push(review.play(review.bestMove ?? "").move);
  return { value, totals: review.scores(game.players), line };
}
