import { StateHash } from "../../games/any/state-hash.ts";
import { outcomeText } from "../../games/chance.ts";
import type { GameParts, Seat } from "../../games/game.ts";
import type { Mover } from "../../games/game-state.ts";
import { GameState } from "../../games/game-state.ts";
import { InputError, messageOf, quoted } from "../../games/input-error.ts";
import type { Seed } from "../../games/random.ts";
import type { RulesGame } from "./open-game.ts";

export interface Step {
  /** Steps are numbered from 1, counting both moves and outcomes of chance. */
  number: number;
  seat: Seat | "chance";
  move: string;
  /** A seat's move has `regret` and `best` if the game has a solver. If the regret is 0, `best` is the move played. */
  regret?: number;
  best?: string;
}

/** Goes over a recorded game again, rating each move. */
export class Review {
  readonly position: GameState;
  private readonly game: GameParts;
  private readonly perfectPlay;
  private played = 0;

  constructor(game: GameParts, board: unknown, chanceSeed: Seed = 0) {
    this.game = game;
    this.position = new GameState(game).begin(board, chanceSeed);
    this.perfectPlay = game.solve?.(board);
  }

  /** Returns the position before the next move. Later moves may change it in place. */
  get state(): unknown {
    return this.position.state;
  }

  get turn(): Mover {
    return this.position.mover();
  }

  /** Returns the end result of perfect play from here, if the game has a solver. */
  get value(): number | undefined {
    return this.perfectPlay?.value(this.state);
  }

  get bestMove(): string | undefined {
    if (!this.perfectPlay) return undefined;
    return this.game.notation.moveText(this.perfectPlay.best(this.state));
  }

  scores(players: number): number[] {
    return Array.from({ length: players }, (_, seat) => this.game.rules.score(this.state, seat));
  }

  /** Plays a legal move, as `check` gives it, or an outcome. */
  advance(move: unknown): Step {
    const { game, perfectPlay, state } = this;
    const seat = this.turn ?? 0;
    this.played++;
    const step: Step = {
      number: this.played,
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

  /** Plays a move or an outcome that is given as text, as a game's record has it. */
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
  /** This is the game's drawing of the position before the mistake. */
  position: string;
}

/** A transcript holds all that is needed to go over a game again. */
export interface Transcript {
  board: unknown;
  chanceSeed: Seed;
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
  /** These are the players' scores after the line. The list is empty if the line does not reach the end. */
  totals: number[];
  line: string[];
}

/**
 * Plays the best move for every seat until the game ends, chance has a turn, or a position repeats. The game must have
 * a solver.
 */
export function bestLine(game: RulesGame, board: unknown): BestLine {
  const review = new Review(game, board);
  const value = review.value ?? 0;
  const line: string[] = [];
  const seen = new Set<string>();
  const hash = new StateHash(game.rules);
  while (typeof review.turn === "number" && line.length < game.boards.maxMoves(board)) {
    // A game that is solved by search may be one in which best play goes round in a circle.
    if (game.search) {
      const key = hash.of(review.state).text;
      if (seen.has(key)) break;
      seen.add(key);
    }
    line.push(review.play(review.bestMove ?? "").move);
  }
  return { value, totals: review.turn === null ? review.scores(game.players) : [], line };
}
