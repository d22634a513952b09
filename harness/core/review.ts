import { StateHash } from "../../games/any/state-hash.ts";
import { outcomeText } from "../../games/chance.ts";
import type { GameParts, Seat } from "../../games/game.ts";
import type { Mover } from "../../games/game-state.ts";
import { GameState } from "../../games/game-state.ts";
import { InputError, messageOf, quoted } from "../../games/input-error.ts";
import type { OpenGame } from "./open-game.ts";

export interface Step {
  /** From 1, counting all moves and outcomes. */
  number: number;
  seat: Seat | "chance";
  move: string;
  /** Both are there for a seat's move if the game has a solver. Without regret, the best move is the one played. */
  regret?: number;
  best?: string;
}

/** Goes over a recorded game again, rating each move. */
export class Review {
  readonly position: GameState;
  private readonly game: GameParts;
  private readonly perfectPlay;
  private played = 0;

  constructor(game: GameParts, board: unknown, chanceSeed = 0) {
    this.game = game;
    this.position = new GameState(game).begin(board, chanceSeed);
    this.perfectPlay = game.solve?.(board);
  }

  /** The position before the next move. Later moves may change it in place. */
  get state(): unknown {
    return this.position.state;
  }

  get turn(): Mover {
    return this.position.mover();
  }

  /** The end result of perfect play from here. */
  get value(): number | undefined {
    return this.perfectPlay?.value(this.state);
  }

  get bestMove(): string | undefined {
    return this.perfectPlay && this.game.notation.moveText(this.perfectPlay.best(this.state));
  }

  scores(players: number): number[] {
    return Array.from({ length: players }, (_, seat) => this.game.rules.score(this.state, seat));
  }

  /** Plays a legal move, as `check` gives it, or an outcome. */
  advance(move: unknown): Step {
    const { game, perfectPlay, state } = this;
    const seat = this.turn ?? 0;
    const step: Step = {
      number: ++this.played,
      seat,
      move: seat === "chance" ? outcomeText(move) : game.notation.moveText(move),
    };
    if (perfectPlay && seat !== "chance") {
      step.regret = perfectPlay.regret(state, move);
      step.best = step.regret > 0 ? this.bestMove : step.move;
    }
    this.position.play(seat, move);
    return step;
  }

  /** Plays a word of the record. */
  play(text: string): Step {
    let move: unknown;
    try {
      move = this.position.read(this.turn, text);
    } catch (error) {
      throw new InputError(`move ${this.played + 1}, ${quoted(text)}, cannot be played: ${messageOf(error)}`);
    }
    return this.advance(move);
  }
}

export interface Mistake extends Step {
  seat: Seat;
  /** As the game draws it. */
  position: string;
}

/** All that it takes to go over a game again. */
export interface Transcript {
  board: unknown;
  chanceSeed: number;
  moves: readonly string[];
}

export function firstMistake(
  game: GameParts,
  { board, chanceSeed, moves }: Transcript,
  seat: Seat,
): Mistake | undefined {
  const review = new Review(game, board, chanceSeed);
  for (const move of moves) {
    const position = game.display.draw(review.state);
    const step = review.play(move);
    if (step.seat === seat && step.regret) return { ...step, seat, position };
  }
  return undefined;
}

export interface BestLine {
  value: number;
  /** Each player's score after the line; none if that does not reach the end. */
  totals: number[];
  line: string[];
}

/** Perfect play by all, to the end, to a turn of chance or to a repetition. The game must have a solver. */
export function bestLine(game: OpenGame, board: unknown): BestLine {
  const review = new Review(game, board);
  const value = review.value ?? 0;
  const line: string[] = [];
  // A search knows games that best play never ends.
  const seen = game.search && new Set<string>();
  const hash = new StateHash(game.rules);
  while (typeof review.turn === "number" && line.length < game.boards.maxMoves(board)) {
    if (seen && seen.size === seen.add(hash.of(review.state).text).size) break;
    line.push(review.play(review.bestMove ?? "").move);
  }
  return { value, totals: review.turn === null ? review.scores(game.players) : [], line };
}
