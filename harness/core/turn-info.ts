import type { GameParts, Seat } from "../../games/game.ts";
import type { GameState } from "../../games/game-state.ts";
import { copyOf } from "../../games/plain-data.ts";
import type { Clock } from "./clock.ts";

/** What a player may ask about the move at hand. Values share nothing writable with the game. */
export interface TurnInfo {
  /** What the call may take, and what is left of that. */
  limitMs(): number;
  timeLeft(): number;
  lastMove(): unknown;
  /** Undefined in a game that does not list its moves. */
  legal(): unknown[] | undefined;
  /** The same two as text. */
  lastWords(): string[];
  legalWords(): string[];
}

/** Answers one seat from the game itself, and only while that seat is to move. */
export class LiveTurn implements TurnInfo {
  private readonly game: GameParts;
  private readonly position: GameState;
  private readonly clock: Clock;
  private readonly seat: Seat;
  private readonly asValue: (move: unknown) => unknown;

  constructor(game: GameParts, position: GameState, clock: Clock, seat: Seat) {
    this.game = game;
    this.position = position;
    this.clock = clock;
    this.seat = seat;
    this.asValue = game.notation.moveValue ?? copyOf;
  }

  limitMs(): number {
    return this.clock.limitMs;
  }

  timeLeft(): number {
    return this.clock.leftMs();
  }

  private last(): unknown[] {
    const { lastMove, wasTogether } = this.position;
    if (lastMove === undefined || this.game.views.hides) return [];
    return wasTogether ? (lastMove as unknown[]) : [lastMove];
  }

  private moves<T>(form: (move: unknown) => T): T[] | undefined {
    const { game, position, seat } = this;
    if (!game.rules.moves) return undefined;
    if (position.mover() !== seat) return [];
    const moves = game.rules.moves(position.state, seat);
    position.listed = moves;
    const formed = new Array<T>(moves.length);
    for (let i = 0; i < moves.length; i++) formed[i] = form(moves[i]);
    return formed;
  }

  lastMove(): unknown {
    const moves = this.last().map((move) => this.asValue(move));
    return moves.length > 0 && this.position.wasTogether ? moves : moves[0];
  }

  legal(): unknown[] | undefined {
    return this.moves(this.asValue);
  }

  lastWords(): string[] {
    return this.last().map((move) => this.game.notation.moveText(move));
  }

  legalWords(): string[] {
    return this.moves(this.game.notation.moveText) ?? [];
  }
}

/** The answers about one move, for a player who cannot reach the game. */
export interface TurnFacts {
  lastMove?: unknown;
  legal?: unknown[];
  lastWords?: string[];
  legalWords?: string[];
}

/** Answers from whichever facts it was given last. */
export class ToldTurn implements TurnInfo {
  facts: TurnFacts = {};
  private readonly clock: Pick<Clock, "limitMs" | "leftMs">;

  constructor(clock: ToldTurn["clock"]) {
    this.clock = clock;
  }

  limitMs = () => this.clock.limitMs;
  timeLeft = () => this.clock.leftMs();
  lastMove = () => copyOf(this.facts.lastMove);
  legal = () => this.facts.legal?.map(copyOf);
  lastWords = () => this.facts.lastWords ?? [];
  legalWords = () => this.facts.legalWords ?? [];
}
