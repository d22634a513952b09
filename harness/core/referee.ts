import { performance } from "node:perf_hooks";
import type { GameParts, PerfectPlay, Seat } from "../../games/game.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { type BatchBuffer, MOVES } from "../execution/batch-buffer.ts";
import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import type { Heartbeat } from "./heartbeat.ts";
import { appendMove } from "./move-log.ts";
import {
  BotFault,
  type Fault,
  faultOf,
  illegalFault,
  isThenable,
  moveLimitFault,
  type Player,
  RestartGame,
  timeoutFault,
} from "./player.ts";

/** Its `duration` is `performance.now()` without the checks of the receiver, which cost as much as a cheap move. */
const clock = performance.nodeTiming;

/** One player's part in the game at hand. */
export class Side {
  readonly seat: number;
  entrant = 0;
  player!: Player;
  seed = 0;
  ms = 0;
  regret = 0;
  moves = 0;
  perfectMoves = 0;

  constructor(seat: number) {
    this.seat = seat;
  }
}

/** In place of the reply of a player that has already been dealt with. */
const THREW = Symbol();

/** Plays one game at a time: clocks, legality, regret and forfeits. It waits only when a player makes it. */
export class Referee {
  readonly sides: Side[];
  state: unknown;
  /** The first fault ends the game. */
  fault: Fault | undefined;
  forfeiter = 0;
  sheet!: BatchBuffer;
  private readonly game: GameParts;
  private readonly heartbeat: Heartbeat;
  private readonly limitMs: number;
  private board: unknown;
  private perfectPlay: PerfectPlay<unknown, unknown> | undefined;
  private maxMoves = 0;
  /** Players who are set up. */
  private started = 0;
  /** Moves made; -1 until all players are set up. */
  private moves = -1;
  private hasRoom = true;
  private began = 0;
  private moveTimes: Float64Array = new Float64Array();
  private falseStart = false;

  constructor(game: GameParts, players: number, heartbeat: Heartbeat, limitMs: number) {
    this.game = game;
    this.sides = Array.from({ length: players }, (_, seat) => new Side(seat));
    this.heartbeat = heartbeat;
    this.limitMs = limitMs;
  }

  /** Plays the game between `sides`. Returns a promise only if it is not over yet. */
  play(board: unknown, perfectPlay: PerfectPlay<unknown, unknown> | undefined): Promise<void> | undefined {
    this.board = board;
    this.perfectPlay = perfectPlay;
    this.reset();
    const waiting = this.prepare() ?? this.advance();
    if (waiting || this.falseStart) return this.playOn(waiting);
    return this.finish(0);
  }

  private async playOn(first: Promise<unknown> | undefined): Promise<void> {
    for (let waiting = first; waiting || this.falseStart; ) {
      await waiting;
      if (this.falseStart) {
        await this.finish(0);
        this.reset();
      }
      waiting = (this.started === 0 ? this.prepare() : undefined) ?? this.advance();
    }
    await this.finish(0);
  }

  private reset(): void {
    this.state = this.game.boards.start(this.board);
    this.maxMoves = this.game.boards.maxMoves(this.board);
    this.fault = undefined;
    this.falseStart = false;
    this.started = 0;
    this.sheet.moves.length = 0;
    this.sheet.control[MOVES] = -1;
    this.moves = -1;
    this.hasRoom = true;
    this.moveTimes = this.sheet.tally.sections.moveTimes;
    for (const side of this.sides) {
      side.ms = 0;
      side.regret = 0;
      side.moves = 0;
      side.perfectMoves = 0;
    }
  }

  private prepare(): Promise<void> | undefined {
    for (let seat = 0; seat < this.sides.length && !this.fault; seat++) {
      const preparing = this.sides[seat].player.prepare();
      if (!preparing) continue;
      return preparing.catch((error: unknown) => {
        if (!(error instanceof BotFault)) throw error;
        this.forfeit(seat, error.fault);
      });
    }
    return undefined;
  }

  /** Set-ups, then moves, until the game is over or a player answers with a promise. */
  private advance(): Promise<void> | undefined {
    const { game, sides } = this;
    while (this.fault === undefined && !this.falseStart) {
      const inSetUp = this.moves < 0;
      const seat = inSetUp ? (this.started as Seat) : game.rules.turn(this.state);
      if (seat === null) break;
      if (this.moves >= this.maxMoves) return this.stopEndlessGame(seat);
      const reply = this.ask(
        sides[seat],
        inSetUp ? game.views.setup(this.board, seat) : game.views.view(this.state, seat),
      );
      if (isThenable(reply)) return this.awaitReply(sides[seat], reply);
      if (reply !== THREW) this.accept(sides[seat], reply);
    }
    return undefined;
  }

  /** Nothing but the player's own code lies between the two readings of the clock. */
  private ask(side: Side, input: unknown): unknown {
    this.began = clock.duration;
    this.heartbeat.enter(side.entrant);
    try {
      const reply = this.moves < 0 ? side.player.start(input, side.seed) : side.player.move(input);
      if (!isThenable(reply)) this.stopClock(side);
      return reply;
    } catch (error) {
      this.refuse(side, error);
      return THREW;
    }
  }

  private awaitReply(side: Side, pending: PromiseLike<unknown>): Promise<void> {
    return Promise.resolve(pending).then(
      (reply) => {
        this.stopClock(side);
        this.accept(side, reply);
      },
      (error: unknown) => this.refuse(side, error),
    );
  }

  /** A call that took too long has forfeited, whatever it answered. */
  private stopClock(side: Side): void {
    this.heartbeat.leave();
    const ms = clock.duration - this.began;
    side.ms += ms;
    if (ms > this.limitMs) this.timeOut(side, ms);
    else if (this.moves >= 0) this.moveTimes[side.entrant * BUCKETS + bucketOf(ms)]++;
  }

  /** Time in which the whole process was suspended is nobody's fault, so that game begins again. */
  private timeOut(side: Side, ms: number): void {
    this.heartbeat.leaveLate();
    this.falseStart ||= this.heartbeat.wasPausedWithin(ms);
    this.forfeit(side.seat, timeoutFault(this.limitMs, this.moves < 0));
  }

  private stopEndlessGame(seat: Seat): undefined {
    this.forfeit(seat, moveLimitFault(this.maxMoves));
  }

  private refuse(side: Side, error: unknown): void {
    this.stopClock(side);
    // The general strategies call the game's own code.
    if (error instanceof BrokenGame) throw error;
    if (error instanceof RestartGame) this.falseStart = true;
    else this.forfeit(side.seat, faultOf(error));
  }

  private accept(side: Side, reply: unknown): void {
    const { game, perfectPlay, state } = this;
    if (this.fault !== undefined || (this.moves < 0 && ++this.started < this.sides.length)) return;
    if (this.moves >= 0) {
      let move: unknown;
      try {
        move = game.notation.check(state, reply);
      } catch (error) {
        this.reject(side, reply, error);
        return;
      }
      if (perfectPlay !== undefined) {
        const regret = perfectPlay.regret(state, move);
        side.regret += regret;
        side.perfectMoves += Number(regret === 0);
      }
      side.moves++;
      this.hasRoom &&= appendMove(this.sheet.moves, game.notation.moveText(move));
      const next = game.rules.play(state, move);
      if (next !== state) this.state = next;
    }
    this.sheet.control[MOVES] = ++this.moves;
  }

  private reject(side: Side, reply: unknown, why: unknown): void {
    if (why instanceof BrokenGame) throw why;
    this.forfeit(side.seat, illegalFault(reply, why));
  }

  private forfeit(seat: number, fault: Fault): void {
    if (this.fault) return;
    this.fault = fault;
    this.forfeiter = seat;
  }

  private finish(first: number): Promise<void> | undefined {
    for (let seat = first; seat < this.sides.length; seat++) {
      const finishing = this.sides[seat].player.finish(seat === this.forfeiter ? this.fault : undefined);
      if (!finishing) continue;
      return finishing.then((late) => {
        if (late) this.forfeit(seat, late);
        return this.finish(seat + 1);
      });
    }
    return undefined;
  }
}
