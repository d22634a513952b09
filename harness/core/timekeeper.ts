import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import type { Clock } from "./clock.ts";
import type { Duty } from "./fault.ts";
import { timeoutFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import type { TimeLimits } from "./plan.ts";

/** A game is begun again at most this often for a player who ran out of time while waiting for a core. */
const MAX_REPLAYS = 5;

/** Returns the part of a move's time that counts against its limit. */
const chargedMs = ({ player }: SeatRecord, ms: number) => Math.max(0, ms - (player.freeMs ?? 0));

/** Charges each call to its seat, and decides what a late one costs. */
export class Timekeeper {
  /** This is set when the game must begin again without being scored. */
  mustRestart = false;
  private readonly clock: Clock;
  private readonly record: GameRecord;
  /** Each contestant's move times are counted here, in the buckets of a histogram. */
  private readonly moveTimes: Float64Array | undefined;
  /** If all calls have the same limit, the clock need not be told the limit before each one. */
  private readonly limitVaries: boolean;
  private readonly bank: TimeLimits["bank"];

  constructor(clock: Clock, record: GameRecord, moveTimes: Float64Array | undefined) {
    this.clock = clock;
    this.record = record;
    this.moveTimes = moveTimes;
    this.bank = clock.limits.bank;
    this.limitVaries = this.bank !== undefined || clock.limits.setupTimeMs !== undefined;
  }

  beginGame(): void {
    this.mustRestart = false;
    if (!this.bank) return;
    for (const seat of this.record.seats) {
      seat.bankMs = this.bank.startMs;
      seat.earlierBankMs = this.bank.startMs;
    }
  }

  restart(): void {
    this.mustRestart = true;
    this.record.isCutShort = true;
  }

  startMove(seat: SeatRecord): void {
    if (this.limitVaries) this.setMoveLimit(seat);
    this.clock.start(seat.playerId);
  }

  /** Tells the clock how long this move may take, and notes what the seat had left before it. */
  private setMoveLimit(seat: SeatRecord): void {
    const { bank, clock } = this;
    seat.earlierBankMs = seat.bankMs;
    clock.allow(bank ? Math.min(seat.bankMs, bank.mostMs ?? Infinity) : clock.limits.moveTimeMs);
  }

  /** Starts timing a call that is not a move: a set-up, or telling the result. */
  startOther(seat: SeatRecord): void {
    if (this.limitVaries) this.clock.allow(this.clock.limits.setupTimeMs ?? this.clock.limits.moveTimeMs);
    this.clock.start(seat.playerId);
  }

  /** Stops timing a call, and returns whether it was in time. */
  stop(seat: SeatRecord, duty: Duty): boolean {
    const { clock, moveTimes } = this;
    const measured = clock.stop();
    const { ownMs } = seat.player;
    // The unary plus keeps V8 from boxing the number.
    const ms = ownMs === undefined ? measured : +ownMs;
    seat.ms += ms;
    if (ms > clock.limitMs && this.penaliseIfLate(seat, ms, duty)) return false;
    if (duty !== "move") return true;
    if (moveTimes !== undefined) moveTimes[seat.contestant * BUCKETS + bucketOf(ms)]++;
    if (this.bank !== undefined) seat.bankMs += this.bank.incrementMs - chargedMs(seat, ms);
    return true;
  }

  /** Returns whether the call is still late once the player's free time is taken off. */
  private penaliseIfLate(seat: SeatRecord, measured: number, duty: Duty): boolean {
    const ms = duty === "move" ? chargedMs(seat, measured) : measured;
    const isLate = ms > this.clock.limitMs;
    if (isLate) this.timeOut(seat, ms, duty);
    return isLate;
  }

  /** A call that took too long has forfeited, whatever it answered, unless the machine is to blame. */
  private timeOut(seat: SeatRecord, ms: number, duty: Duty): void {
    const { clock } = this;
    const excuse = clock.excuse(ms);
    if (excuse && duty === "take the result") return;
    const fault = timeoutFault(clock.limitMs, duty, clock.limits);
    if (excuse === "paused") {
      this.restart();
    } else if (excuse === "busy" && seat.replays < MAX_REPLAYS) {
      seat.replays++;
      this.restart();
    } else if (excuse === "busy") {
      fault.detail += `, in ${MAX_REPLAYS + 1} tries on a machine too busy to give it a core`;
    }
    // A player that is late must be finished as one at fault, even in a game that restarts. The restart then clears it.
    this.record.forfeit(seat.index, fault);
  }
}
