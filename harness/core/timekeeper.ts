import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import type { Clock } from "./clock.ts";
import type { Duty } from "./fault.ts";
import { timeoutFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import type { TimeLimits } from "./plan.ts";

/** How often a game is begun again for a player who ran out of time while waiting for a core. */
const MAX_REPLAYS = 5;

/** The part of a move's time that its limit applies to. */
const limited = ({ player }: SeatRecord, ms: number) => Math.max(0, ms - (player.freeMs ?? 0));

/** Charges each call to its seat, and decides what a late one costs. */
export class Timekeeper {
  /** Whether the game must begin again, unscored. */
  mustRestart = false;
  private readonly clock: Clock;
  private readonly record: GameRecord;
  /** Where each contestant's move times are counted, by their bucket. */
  private readonly moveTimes: Float64Array | undefined;
  /** Whether calls differ in what they may take. */
  private readonly varies: boolean;
  private readonly bank: TimeLimits["bank"];

  constructor(clock: Clock, record: GameRecord, moveTimes: Float64Array | undefined) {
    this.clock = clock;
    this.record = record;
    this.moveTimes = moveTimes;
    this.bank = clock.limits.bank;
    this.varies = this.bank !== undefined || clock.limits.setupTimeMs !== undefined;
  }

  beginGame(): void {
    this.mustRestart = false;
    if (this.bank) for (const seat of this.record.seats) seat.bankMs = this.bank.startMs;
  }

  startMove(seat: SeatRecord): void {
    if (this.varies)
      this.clock.allow(this.bank ? Math.min(seat.bankMs, this.bank.mostMs ?? Infinity) : this.clock.limits.moveTimeMs);
    this.clock.start(seat.playerId);
  }

  /** For a set-up, or for telling the result. */
  startOther(seat: SeatRecord): void {
    if (this.varies) this.clock.allow(this.clock.limits.setupTimeMs ?? this.clock.limits.moveTimeMs);
    this.clock.start(seat.playerId);
  }

  /** Returns whether the call was in time. */
  stop(seat: SeatRecord, duty: Duty): boolean {
    const { clock, moveTimes } = this;
    const measured = clock.stop();
    const { ownMs } = seat.player;
    // The sign keeps the compiler from boxing the number.
    const ms = ownMs === undefined ? measured : +ownMs;
    seat.ms += ms;
    if (ms > clock.limitMs && this.isLate(seat, ms, duty)) return false;
    if (duty !== "move") return true;
    if (moveTimes !== undefined) moveTimes[seat.contestant * BUCKETS + bucketOf(ms)]++;
    if (this.bank !== undefined) seat.bankMs += this.bank.incrementMs - limited(seat, ms);
    return true;
  }

  private isLate(seat: SeatRecord, measured: number, duty: Duty): boolean {
    const ms = duty === "move" ? limited(seat, measured) : measured;
    if (ms > this.clock.limitMs) this.timeOut(seat, ms, duty);
    return ms > this.clock.limitMs;
  }

  /** A call that took too long has forfeited, whatever it answered, unless the machine is to blame. */
  private timeOut(seat: SeatRecord, ms: number, duty: Duty): void {
    const { clock } = this;
    const excuse = clock.excuse(ms);
    if (excuse && duty === "take the result") return;
    const fault = timeoutFault(clock.limitMs, duty, clock.limits);
    const isReplayed = excuse === "busy" && seat.replays < MAX_REPLAYS;
    if (isReplayed) seat.replays++;
    else if (excuse === "busy") fault.detail += `, in ${MAX_REPLAYS + 1} tries on a machine too busy to give it a core`;
    this.mustRestart ||= isReplayed || excuse === "paused";
    this.record.forfeit(seat.index, fault);
  }
}
