import { performance } from "node:perf_hooks";
import { type Heartbeat, Unwatched } from "./heartbeat.ts";

/** Milliseconds. */
export const now = () => performance.now();

/** Times one call to a player at a time, and shows the watchdog whose call it is. */
export class Clock {
  readonly limitMs: number;
  private readonly heartbeat: Heartbeat;
  private readonly now: () => number;
  private began = 0.5;

  constructor(limitMs: number, heartbeat: Heartbeat = new Unwatched(), read = now) {
    this.limitMs = limitMs;
    this.heartbeat = heartbeat;
    this.now = read;
  }

  start(playerId: number): void {
    this.began = this.now();
    this.heartbeat.enter(playerId);
  }

  /** Returns the call's milliseconds. */
  stop(): number {
    this.heartbeat.leave();
    return this.now() - this.began;
  }

  /** For a call that passed the limit: whether the machine is to blame, as when the process was suspended. */
  excuses(ms: number): boolean {
    this.heartbeat.leaveLate();
    return this.heartbeat.wasPausedWithin(ms);
  }
}
