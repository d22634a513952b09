import type { GameParts } from "../../games/game.ts";
import type { GameState } from "../../games/game-state.ts";
import { copyOf } from "../../games/plain-data.ts";
import type { Clocks } from "../../strategies/strategy.ts";
import { BotNumbers, portableNumbers } from "./bot-numbers.ts";
import type { Clock } from "./clock.ts";
import type { SeatRecord } from "./game-record.ts";

/** A player may ask these questions about the move at hand. The answers share nothing writable with the game. */
export interface TurnInfo {
  /** Returns the milliseconds that the call may take in all. */
  limitMs(): number;
  /** Returns the milliseconds that the call has left. */
  timeLeft(): number;
  /** Returns every seat's bank of time, or undefined if there are no banks. */
  clocks(): Clocks | undefined;
  lastMove(): unknown;
  /** Returns the legal moves, or undefined in a game that does not list them. */
  legal(): unknown[] | undefined;
  /** Returns the last move as text, or each of the last simultaneous moves. */
  lastWords(): string[];
  /** Returns the legal moves as text. */
  legalWords(): string[];
  /** Takes numbers that the player reports of this move. */
  record(numbers: Record<string, unknown>): void;
}

/** Answers one seat from the game itself, and only while that seat is to move. */
export class LiveTurn implements TurnInfo {
  private readonly game: GameParts;
  private readonly position: GameState;
  private readonly clock: Clock;
  private readonly seat: SeatRecord;
  private readonly seats: readonly SeatRecord[];
  private readonly asValue: (move: unknown) => unknown;

  constructor(game: GameParts, position: GameState, clock: Clock, seat: SeatRecord, seats = [seat]) {
    this.game = game;
    this.position = position;
    this.clock = clock;
    this.seat = seat;
    this.seats = seats;
    this.asValue = game.notation.moveValue ?? copyOf;
  }

  limitMs(): number {
    return this.clock.limitMs;
  }

  timeLeft(): number {
    return this.clock.leftMs();
  }

  clocks(): Clocks | undefined {
    const { bank } = this.clock.limits;
    if (!bank) return undefined;
    // How long another seat has thought about a simultaneous move could give that move away.
    const left = this.seats.map((seat) =>
      this.position.hasMovedAlready(seat.index) ? seat.earlierBankMs : seat.bankMs,
    );
    return { left, increment: bank.incrementMs };
  }

  /** Returns the last move, or the last simultaneous ones, unless the game hides them from the players. */
  private visibleLastMoves(): unknown[] {
    const { lastMove, wasTogether } = this.position;
    if (lastMove === undefined || this.game.views.hides) return [];
    return wasTogether ? (lastMove as unknown[]) : [lastMove];
  }

  private legalMovesAs<T>(convert: (move: unknown) => T): T[] | undefined {
    const { game, position } = this;
    const seat = this.seat.index;
    if (!game.rules.moves) return undefined;
    if (position.mover() !== seat) return [];
    const moves = game.rules.moves(position.state, seat);
    // The referee checks the reply against this list, and so need not make it again.
    position.listed = moves;
    const converted = new Array<T>(moves.length);
    for (let i = 0; i < moves.length; i++) converted[i] = convert(moves[i]);
    return converted;
  }

  lastMove(): unknown {
    const moves = this.visibleLastMoves().map((move) => this.asValue(move));
    return moves.length > 0 && this.position.wasTogether ? moves : moves[0];
  }

  legal(): unknown[] | undefined {
    return this.legalMovesAs(this.asValue);
  }

  lastWords(): string[] {
    return this.visibleLastMoves().map((move) => this.game.notation.moveText(move));
  }

  legalWords(): string[] {
    return this.legalMovesAs(this.game.notation.moveText) ?? [];
  }

  record(numbers: Record<string, unknown>): void {
    const { seat } = this;
    seat.numbers ??= new BotNumbers();
    seat.numbers.add(numbers, seat.moves);
  }
}

/** These are the answers about one move, written down for a player that cannot reach the game. */
export interface TurnFacts {
  clocks?: Clocks;
  lastMove?: unknown;
  legal?: unknown[];
  lastWords?: string[];
  legalWords?: string[];
}

/** Answers from whichever facts it was given last. */
export class ToldTurn implements TurnInfo {
  facts: TurnFacts = {};
  private numbers: Record<string, number> | undefined;
  private readonly clock: Pick<Clock, "limitMs" | "leftMs">;

  constructor(clock: ToldTurn["clock"]) {
    this.clock = clock;
  }

  limitMs = () => this.clock.limitMs;
  timeLeft = () => this.clock.leftMs();
  clocks = () => copyOf(this.facts.clocks);
  lastMove = () => copyOf(this.facts.lastMove);
  legal = () => this.facts.legal?.map(copyOf);
  lastWords = () => this.facts.lastWords ?? [];
  legalWords = () => this.facts.legalWords ?? [];

  record = (numbers: Record<string, unknown>) => {
    this.numbers = { ...this.numbers, ...portableNumbers(numbers) };
  };

  /** Returns what has been recorded since the last call. */
  takeNumbers(): Record<string, number> | undefined {
    const { numbers } = this;
    this.numbers = undefined;
    return numbers;
  }
}
