import type { GameParts } from "../../games/game.ts";
import { messageOf } from "../../games/input-error.ts";
import { copyOf } from "../../games/plain-data.ts";
import type { Review, Step } from "./review.ts";

export interface NarratedStep extends Step {
  /** This is what happened, in the game's own words, if it describes its moves. */
  sentence?: string;
}

/** An error's message may be of any length, and a note quotes this much of it. */
const MAX_NOTE_CHARACTERS = 400;

/** Tells a game under review in sentences and pictures. What the game fails to give is left out, with a note. */
export class Narrator {
  private readonly game: GameParts;
  private readonly review: Review;
  private readonly names: readonly string[];
  private readonly drawsPictures: boolean;
  /** This holds the first failure of each kind. */
  private readonly failures = new Map<string, string>();
  /** This is the move that should have been played, if the latest move was a mistake. */
  private bestMove: unknown;
  /** This is the latest outcome of chance, until a move follows it. */
  private lastOutcome: unknown;

  constructor(game: GameParts, review: Review, names: readonly string[], withPictures: boolean) {
    this.game = game;
    this.review = review;
    this.names = names;
    this.drawsPictures = withPictures && game.display.picture !== undefined;
  }

  get notes(): string[] {
    return [...this.failures].map(([what, why]) => `${what} was left out: ${why}`);
  }

  private attempt<Result>(what: string, call: () => Result): Result | undefined {
    try {
      return call();
    } catch (error) {
      if (!this.failures.has(what)) this.failures.set(what, messageOf(error).slice(0, MAX_NOTE_CHARACTERS));
      return undefined;
    }
  }

  /** Draws the position as it stands, if pictures were asked for and the game draws them. */
  picture(): string | undefined {
    if (!this.drawsPictures) return undefined;
    const { review, names, bestMove, lastOutcome } = this;
    const context = { names, lastMove: review.position.lastMove, bestMove, lastOutcome };
    return this.attempt("A picture", () => this.game.display.picture?.(review.state, context));
  }

  /** Returns the end result of perfect play from here, if the game has a solver. */
  value(): number | undefined {
    return this.attempt("A point of the graph", () => this.review.value);
  }

  /** Plays a legal move or an outcome. */
  advance(move: unknown): NarratedStep {
    const { review } = this;
    const { turn } = review;
    const played = review.position.playedWith(move);
    // Playing may change the position and the move in place, so whatever reads them must come first.
    const sentence = this.describe(turn, move, played);
    const bestMove = this.drawsPictures && typeof turn === "number" ? this.bestMoveOf(turn) : undefined;
    if (this.drawsPictures && turn === "chance") this.lastOutcome = this.attempt("A picture", () => copyOf(move));

    const step = review.advance(move);
    if (turn !== "chance" && played !== undefined) {
      this.bestMove = step.regret ? bestMove : undefined;
      this.lastOutcome = undefined;
    }
    return sentence ? { ...step, sentence } : step;
  }

  private describe(turn: Review["turn"], move: unknown, played: unknown): string | undefined {
    const { display, notation } = this.game;
    if (!display.describeMove) return undefined;
    // Simultaneous moves are described together, once the last is in.
    if (played === undefined && typeof turn === "number")
      return `${this.names[turn]} chooses ${notation.moveText(move)}.`;
    return this.attempt("A move's description", () => display.describeMove?.(this.review.state, played, this.names));
  }

  /** Returns the best move in the form that the rules take, if the game has a solver. */
  private bestMoveOf(seat: number): unknown {
    const text = this.review.bestMove;
    return text === undefined ? undefined : this.review.position.read(seat, text);
  }
}
