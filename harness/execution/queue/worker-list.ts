import { performance } from "node:perf_hooks";
import { HarnessError } from "../../base/errors.ts";
import { parseOr, type WorkerStatus } from "./redis-keys.ts";

/** A worker whose status has not changed for this long is gone. */
const SILENCE_MS = 4000;
const SAY_WAITING_AFTER_MS = 1500;
/** When all the workers present have refused, the user has this long to start one that is willing. */
const REFUSED_MS = 15_000;

/** Tracks the workers of one run for its coordinator. It tells the user when none is at work, and why. */
export class WorkerList {
  threads = 0;
  private readonly heard = new Map<string, { status: WorkerStatus; at: number }>();
  private readonly warned = new Set<string>();
  private readonly waitingText: string;
  private readonly warn: (message: string) => void;
  /** This is when a willing worker was last present. */
  private lastStaffed = performance.now();
  /** This is when a willing worker was last present, or no worker was refusing. */
  private lastUnrefused = performance.now();
  private hasSaidWaiting = false;

  constructor(address: string, needsCode: boolean, warn: (message: string) => void) {
    const codeFlag = needsCode ? " --allow-code" : "";
    this.waitingText = `waiting for a worker; start one with: turneu worker --queue ${address}${codeFlag}`;
    this.warn = warn;
  }

  /** Returns whether a worker is still there. One that has not been heard from yet is assumed to be. */
  has(worker: string): boolean {
    const last = this.heard.get(worker);
    return last === undefined || performance.now() - last.at < SILENCE_MS;
  }

  /** Notes which workers have a new heartbeat, and returns the statuses of those that are still there. */
  private presentWorkers(statuses: Record<string, string>, now: number): WorkerStatus[] {
    const present: WorkerStatus[] = [];
    for (const [worker, json] of Object.entries(statuses)) {
      const status = parseOr<WorkerStatus>(json);
      if (!status) continue;
      if (status.beat !== this.heard.get(worker)?.status.beat) this.heard.set(worker, { status, at: now });
      if (this.has(worker)) present.push(status);
    }
    return present;
  }

  private warnOnce(message: string): void {
    if (this.warned.has(message)) return;
    this.warned.add(message);
    this.warn(message);
  }

  /** Takes in the workers' latest statuses. Throws once all the workers present have refused the work for too long. */
  update(statuses: Record<string, string>): void {
    const now = performance.now();
    const present = this.presentWorkers(statuses, now);
    const refusals = present
      .filter(({ refusal }) => refusal)
      .map(({ machine, refusal }) => `the worker ${machine?.name} refuses the work: ${refusal}`);
    for (const refusal of refusals) this.warnOnce(refusal);

    this.threads = present.reduce((sum, { threads, refusal }) => sum + (refusal ? 0 : threads), 0);
    if (this.threads > 0 || refusals.length === 0) this.lastUnrefused = now;
    if (this.threads > 0) {
      this.lastStaffed = now;
      this.hasSaidWaiting = false;
    } else if (!this.hasSaidWaiting && now - this.lastStaffed > SAY_WAITING_AFTER_MS) {
      this.hasSaidWaiting = true;
      this.warn(this.waitingText);
    }
    if (now - this.lastUnrefused > REFUSED_MS) throw new HarnessError(`no worker will play this run; ${refusals[0]}`);
  }
}
