import { outcomeAt, readOutcome } from "./chance.ts";
import type { GameParts, Outcomes, Rules, Seat } from "./game.ts";
import type { Random, Seed } from "./random.ts";
import { seededRandom } from "./random.ts";

/** The seat that moves next, or chance. It is null when the game is over. */
export type Mover = Seat | "chance" | null;

/**
 * A game in progress, which takes one move or outcome at a time. Simultaneous moves wait here until all are in. Chance
 * draws from the stream of whoever moved last, so that a seat's dice do not depend on how often the others have rolled.
 */
export class GameState {
  /** Later moves may change it in place. */
  state: unknown;
  /** The last move by a seat, or the list of the last simultaneous moves. It is never an outcome, or a move that waits. */
  lastMove: unknown;

  /** The mover's legal moves, once someone has asked for them. */
  listed: readonly unknown[] | undefined;
  private readonly game: GameParts;
  private readonly rules: Rules;
  private together: readonly Seat[] | undefined;
  /** The first `waitingCount` items are the simultaneous moves made so far. The list is reused from turn to turn. */
  private readonly waiting: unknown[] = [];
  private waitingCount = 0;
  private seed: Seed = 0;
  /** Stream 0 serves the start and simultaneous moves, and each seat has the next. They are made when first needed. */
  private streams: Random[] | undefined;
  private stream = 0;

  constructor(game: GameParts) {
    this.game = game;
    this.rules = game.rules;
  }

  /** All games that begin with the same `chanceSeed` have the same streams. */
  begin(board: unknown, chanceSeed: Seed): this {
    this.state = this.game.boards.start(board);
    this.lastMove = undefined;
    this.waitingCount = 0;
    this.together = undefined;
    this.seed = chanceSeed;
    this.streams = undefined;
    this.stream = 0;
    return this;
  }

  private readonly random: Random = () => {
    this.streams ??= [];
    this.streams[this.stream] ??= seededRandom(this.seed, this.stream);
    return this.streams[this.stream]();
  };

  /** This must be called before each move or outcome. */
  mover(): Mover {
    this.listed = undefined;
    // The state does not change until all simultaneous moves are made, so the rules need not be asked again.
    if (this.together !== undefined && this.waitingCount > 0) return this.together[this.waitingCount];
    const who = this.rules.turn(this.state);
    return typeof who !== "object" || who === null ? who : this.firstOf(who);
  }

  private firstOf(together: readonly Seat[]): Seat {
    this.together = together;
    return together[0];
  }

  /** Whether `lastMove` is a list of simultaneous ones. */
  get wasTogether(): boolean {
    return this.stream === 0;
  }

  /** Whether chance has had a part so far. */
  get hasUsedChance(): boolean {
    return this.streams !== undefined;
  }

  get hasWaitingMoves(): boolean {
    return this.waitingCount > 0;
  }

  /** Whether a seat has made a simultaneous move that waits for the others. */
  hasMovedAlready(seat: Seat): boolean {
    return this.together?.slice(0, this.waitingCount).includes(seat) === true;
  }

  /** Returns what the rules would play if this move came next, or undefined while more simultaneous moves are due. */
  playedWith(move: unknown): unknown {
    const { together, waiting, waitingCount } = this;
    if (!together) return move;
    return waitingCount + 1 === together.length ? [...waiting.slice(0, waitingCount), move] : undefined;
  }

  get outcomes(): Outcomes {
    return this.rules.chance?.(this.state) ?? [];
  }

  /** Draws one of a chance turn's outcomes, and returns its index. */
  draw(outcomes: Outcomes): number {
    return outcomeAt(outcomes, this.random());
  }

  /** Returns the move or the outcome that a recorded text stands for. Throws an error that says why there is none. */
  read(mover: Mover, text: string): unknown {
    if (mover === null) throw new Error("the game is over");
    if (mover !== "chance") return this.game.notation.check(this.state, text, mover);
    // This takes the number that `draw` took in the original game, since `play` may draw from the same stream later.
    this.random();
    return readOutcome(this.outcomes, text);
  }

  playMove(seat: Seat, move: unknown): void {
    if (this.together !== undefined) {
      this.collect(this.together, move);
      return;
    }
    this.lastMove = move;
    this.stream = seat + 1;
    const next = this.rules.play(this.state, move, this.random);
    if (next !== this.state) this.state = next;
  }

  playOutcome(outcome: unknown): void {
    this.state = this.rules.play(this.state, outcome, this.random);
  }

  play(mover: Mover, move: unknown): void {
    if (typeof mover === "number") this.playMove(mover, move);
    else this.playOutcome(move);
  }

  private collect(seats: readonly Seat[], move: unknown): void {
    const { waiting } = this;
    waiting[this.waitingCount++] = move;
    if (this.waitingCount < seats.length) return;
    const moves = new Array<unknown>(seats.length);
    // The game may change the list that it is given, so it gets a copy of its own.
    const forGame = new Array<unknown>(seats.length);
    for (let i = 0; i < seats.length; i++) {
      moves[i] = waiting[i];
      forGame[i] = waiting[i];
    }
    this.waitingCount = 0;
    this.together = undefined;
    this.lastMove = moves;
    this.stream = 0;
    this.playOutcome(forGame);
  }
}
