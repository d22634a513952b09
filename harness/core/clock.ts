import { endianness } from "node:os";
import { markLifeMs } from "../base/core-wait.ts";
import { type Heartbeat, Unwatched } from "./heartbeat.ts";
import type { TimeLimits } from "./plan.ts";

/** Taken now, so that a module which fakes the time for its own ends does not stop the referee's clock. */
const nanoseconds = process.hrtime.bigint;
/** Reading a bigint through its halves allocates nothing, and is short enough for V8 to inline into the game loop. */
const reading = BigUint64Array.of(nanoseconds());
const halves = new Uint32Array(reading.buffer);
const LOW = endianness() === "LE" ? 0 : 1;
const HIGH = 1 - LOW;
const ORIGIN = halves[HIGH];

/** Milliseconds. */
export function now(): number {
  reading[0] = nanoseconds();
  return ((halves[HIGH] - ORIGIN) * 4294967296 + halves[LOW]) * 1e-6;
}

/** Times one call to a player at a time, and shows the watchdog whose call it is. */
export class Clock {
  readonly limits: TimeLimits;
  /** For the call in progress, or the next. */
  limitMs = 0.5;

  private readonly heartbeat: Heartbeat;
  private readonly now: () => number;
  private began = 0.5;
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

  /** Of the call in progress. */
  leftMs(): number {
    return Math.max(0, this.limitMs - (this.now() - this.began));
  }

  start(playerId: number): void {
    this.began = this.now();
    if (this.began > this.nextMark) this.mark();
    this.heartbeat.enter(playerId);
  }

  private mark(): void {
    this.heartbeat.markWait();
    this.began = this.now();
    this.nextMark = this.began + markLifeMs(this.limitMs);
  }

  /** Returns the call's milliseconds. */
  stop(): number {
    this.heartbeat.leave();
    return this.now() - this.began;
  }

  /** For a call that passed the limit: whether the process was suspended, or too busy to give the player a core. */
  excuse(ms: number): "paused" | "busy" | undefined {
    this.heartbeat.leaveLate();
    if (this.heartbeat.wasPausedWithin(ms)) return "paused";
    return ms - this.heartbeat.waitedMs() <= this.limitMs ? "busy" : undefined;
  }
}
