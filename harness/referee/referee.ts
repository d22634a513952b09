import { performance } from "node:perf_hooks";
import type { Rules, Seat, Solution } from "../../games/game.ts";
import { BrokenGame } from "../../games/input-error.ts";
import {
  BotFault,
  FalseStart,
  type Fault,
  faultOf,
  illegalFault,
  isThenable,
  type Player,
  timeoutFault,
} from "../entrants/player.ts";
import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import { appendMove } from "../store/moves-column.ts";
import type { Pulse } from "./pulse.ts";
import { MOVES, type Sheet } from "./sheet.ts";

/** One player's part in the game at hand. */
export class Side {
  entrant = 0;
  player!: Player;
  seed = 0;
  ms = 0;
  regret = 0;
  moves = 0;
  perfectMoves = 0;
}

/** Plays one game at a time: clocks, legality, regret and forfeits. It waits only when a player makes it. */
export class Referee {
  readonly sides: Side[];
  state: unknown;
  /** The first fault ends the game. */
  fault: Fault | undefined;
  forfeiter = 0;
  sheet!: Sheet;
  private readonly rules: Rules;
  private readonly pulse: Pulse;
  private readonly limitMs: number;
  private board: unknown;
  private solution: Solution<unknown, unknown> | undefined;
  private maxMoves = 0;
  private started = 0;
  private falseStart = false;

  constructor(rules: Rules, players: number, pulse: Pulse, limitMs: number) {
    this.rules = rules;
    this.sides = Array.from({ length: players }, () => new Side());
    this.pulse = pulse;
    this.limitMs = limitMs;
  }

  /** Plays the game between `sides`. Returns a promise only if it is not over yet. */
  play(board: unknown, solution: Solution<unknown, unknown> | undefined): Promise<void> | undefined {
    this.board = board;
    this.solution = solution;
    this.reset();
    const waiting = this.prepare() ?? this.advance();
    if (waiting || this.falseStart) return this.playOn(waiting);
    return this.finish(0);
  }

  private async playOn(first: Promise<unknown> | undefined): Promise<void> {
    for (let waiting = first; waiting || this.falseStart; ) {
      await waiting;
      if (this.falseStart) this.reset();
      waiting = (this.started === 0 ? this.prepare() : undefined) ?? this.advance();
    }
    await this.finish(0);
  }

  private reset(): void {
    this.state = this.rules.start(this.board);
    this.maxMoves = this.rules.maxMoves(this.board);
    this.fault = undefined;
    this.falseStart = false;
    this.started = 0;
    this.sheet.moves.length = 0;
    this.sheet.control[MOVES] = -1;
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
    const { rules, sides, pulse } = this;
    const { control } = this.sheet;
    while (this.fault === undefined && !this.falseStart) {
      const inSetUp = this.started < sides.length;
      const seat = inSetUp ? (this.started as Seat) : rules.turn(this.state);
      if (seat === null) break;
      if (control[MOVES] >= this.maxMoves) {
        const detail = `it did not finish within the limit of ${this.maxMoves} moves`;
        this.forfeit(seat, { reason: "timeout", detail, rule: "move-limit" });
        break;
      }
      const side = sides[seat];
      const input = inSetUp ? rules.setup(this.board, seat) : rules.view(this.state, seat);
      let reply: unknown;
      const began = performance.now();
      pulse.enter(side.entrant);
      try {
        reply = inSetUp ? side.player.start(input, side.seed) : side.player.move(input);
        if (isThenable(reply)) return this.awaitReply(seat, began, reply);
      } catch (error) {
        this.refuse(seat, began, error);
        break;
      }
      this.accept(seat, began, reply);
    }
    return undefined;
  }

  private awaitReply(seat: Seat, began: number, reply: PromiseLike<unknown>): Promise<void> {
    return Promise.resolve(reply).then(
      (value) => this.accept(seat, began, value),
      (error: unknown) => this.refuse(seat, began, error),
    );
  }

  /** Returns the time taken. A call that took too long has forfeited, whatever it answered. */
  private stopClock(seat: Seat, began: number): number {
    this.pulse.leave();
    const ms = performance.now() - began;
    this.sides[seat].ms += ms;
    if (ms > this.limitMs) {
      this.pulse.leaveLate();
      this.forfeit(seat, timeoutFault(this.limitMs, this.started < this.sides.length));
    }
    return ms;
  }

  private refuse(seat: Seat, began: number, error: unknown): void {
    this.stopClock(seat, began);
    if (error instanceof FalseStart) this.falseStart = true;
    else this.forfeit(seat, faultOf(error));
  }

  private accept(seat: Seat, began: number, reply: unknown): void {
    const ms = this.stopClock(seat, began);
    if (this.fault) return;
    const { rules, sheet, solution, state } = this;
    if (this.started < this.sides.length) {
      if (++this.started === this.sides.length) sheet.control[MOVES] = 0;
      return;
    }
    const side = this.sides[seat];
    sheet.tally.sections.moveTimes[side.entrant * BUCKETS + bucketOf(ms)]++;
    let move: unknown;
    try {
      move = rules.check(state, reply);
    } catch (error) {
      if (error instanceof BrokenGame) throw error;
      this.forfeit(seat, illegalFault(reply, error));
      return;
    }
    if (solution) {
      const regret = Math.abs(solution.value(state) - solution.valueAfter(state, move));
      side.regret += regret;
      side.perfectMoves += regret === 0 ? 1 : 0;
    }
    side.moves++;
    appendMove(sheet.moves, rules.moveText(move));
    sheet.control[MOVES]++;
    this.state = rules.play(state, move);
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
