import { BUCKETS, bucketOf } from "../statistics/histogram.ts";
import type { Clock } from "./clock.ts";
import type { Duty } from "./fault.ts";
import { timeoutFault } from "./fault.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import type { TimeLimits } from "./plan.ts";

/** How often a game is begun again for a player who ran out of time while waiting for a core. */
const MAX_REPLAYS = 5;

/** Charges each call to its seat, and decides what a late one costs. */
export class Timekeeper {
  /** Whether the game must begin again, unscored. */
  mustRestart = false;
  private readonly clock: Clock;
  private readonly record: GameRecord;
  /** Where each contestant's move times are counted, by their bucket. */
  private readonly moveTimes: Float64Array | undefined;
  private readonly bank: TimeLimits["bank"];

  constructor(clock: Clock, record: GameRecord, moveTimes: Float64Array | undefined) {
    this.clock = clock;
    this.record = record;
    this.moveTimes = moveTimes;
    this.bank = clock.limits.bank;
  }

  beginGame(): void {
    this.mustRestart = false;
    if (this.bank) for (const seat of this.record.seats) seat.bankMs = this.bank.startMs;
  }

  startMove(seat: SeatRecord): void {
    this.clock.allowMove(seat);
    this.clock.start(seat.playerId);
  }

  /** For a set-up, or for telling the result. */
  startOther(seat: SeatRecord): void {
    this.clock.allowSetUp();
    this.clock.start(seat.playerId);
  }

  /** A call that took too long has forfeited, whatever it answered, unless the machine is to blame. */
  stop(seat: SeatRecord, duty: Duty): void {
    const { clock, moveTimes, bank } = this;
    const measured = clock.stop();
    const { ownMs } = seat.player;
    // The sign keeps the compiler from boxing the number.
    const ms = ownMs === undefined ? measured : +ownMs;
    seat.ms += ms;
    if (ms > clock.limitMs) this.timeOut(seat, ms, duty);
    else if (duty === "move") {
      if (moveTimes !== undefined) moveTimes[seat.contestant * BUCKETS + bucketOf(ms)]++;
      if (bank !== undefined) seat.bankMs += bank.incrementMs - ms;
    }
  }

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
