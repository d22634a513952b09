import { endianness } from "node:os";
import { markLifeMs } from "../base/core-wait.ts";
import { type Heartbeat, Unwatched } from "./heartbeat.ts";
import type { TimeLimits } from "./plan.ts";

/** This function is captured at load, so that a bot which fakes the time cannot stop the referee's clock. */
const nanoseconds = process.hrtime.bigint;
/**
 * The time is stored here as a bigint and read back as two 32-bit halves. That allocates nothing, and the code is short
 * enough for V8 to inline into the game loop.
 */
const reading = BigUint64Array.of(nanoseconds());
const halves = new Uint32Array(reading.buffer);
const LOW = endianness() === "LE" ? 0 : 1;
const HIGH = 1 - LOW;
/** Times are counted from here, so that they stay small enough for a double to hold precisely. */
const ORIGIN = halves[HIGH];

/** Returns the milliseconds since an arbitrary moment near the start of this thread. */
export function now(): number {
  reading[0] = nanoseconds();
  return ((halves[HIGH] - ORIGIN) * 2 ** 32 + halves[LOW]) * 1e-6;
}

/** Times one call to a player at a time, and shows the watchdog whose call it is. */
export class Clock {
  readonly limits: TimeLimits;
  /**
   * This is the limit of the call in progress, or of the next one. It and the times below start as fractions, so that
   * V8 stores them as doubles from the start.
   */
  limitMs = 0.5;

  private readonly heartbeat: Heartbeat;
  private readonly now: () => number;
  private began = 0.5;
  /** After this time, the record of how long the thread has waited for a core must be taken again. */
  private nextMark = -0.5;

  constructor(limits: TimeLimits, heartbeat: Heartbeat = new Unwatched(), read = now) {
    this.limits = limits;
    this.limitMs = limits.moveTimeMs;

    this.heartbeat = heartbeat;
    this.now = read;
  }

  allow(ms: number): void {
    this.limitMs = ms;
    this.heartbeat.allowCall(ms);
  }

  /** Returns the milliseconds that the call in progress has left. */
  leftMs(): number {
    return Math.max(0, this.limitMs - (this.now() - this.began - this.heartbeat.heldMs));
  }

  start(playerId: number): void {
    this.began = this.now();
    if (this.began > this.nextMark) this.mark();
    this.heartbeat.enter(playerId);
  }

  /** Notes how long the thread has waited for a core so far. The player is not charged for the time this takes. */
  private mark(): void {
    this.heartbeat.markWait();
    this.began = this.now();
    this.nextMark = this.began + markLifeMs(this.limitMs);
  }

  /** Ends the call, and returns how many milliseconds it took, without those that other modules' callbacks took. */
  stop(): number {
    this.heartbeat.leave();
    return this.now() - this.began - this.heartbeat.heldMs;
  }

  /**
   * Says why a late call is not the player's fault, if it is not: either the process was suspended, or the machine was
   * too busy to give the player a core.
   */
  excuse(ms: number): "paused" | "busy" | undefined {
    this.heartbeat.leaveLate();
    if (this.heartbeat.wasPausedWithin(ms)) return "paused";
    return ms - this.heartbeat.waitedMs() <= this.limitMs ? "busy" : undefined;
  }
}
