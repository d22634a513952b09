import { performance } from "node:perf_hooks";
import { HarnessError } from "../../base/errors.ts";
import { parseOr, type WorkerStatus } from "./redis-keys.ts";

/** A worker whose status has not changed for this long is gone. */
const SILENCE_MS = 4000;
const SAY_WAITING_AFTER_MS = 1500;
/** Time to start a willing worker when all those present have refused. */
const REFUSED_MS = 15_000;

/** The workers of one run, as its coordinator sees them. Tells the user when none is at work, and why. */
export class WorkerList {
  threads = 0;
  private readonly heard = new Map<string, { status: WorkerStatus; at: number }>();
  private readonly toldOf = new Set<string>();
  private readonly waitingText: string;
  private readonly warn: (message: string) => void;
  private lastStaffed = performance.now();
  private lastUnrefused = performance.now();
  private hasSaidWaiting = false;

  constructor(address: string, needsCode: boolean, warn: (message: string) => void) {
    this.waitingText = `waiting for a worker; start one with: turneu worker --queue ${address}${needsCode ? " --allow-code" : ""}`;
    this.warn = warn;
  }

  has(worker: string): boolean {
    return performance.now() - (this.heard.get(worker)?.at ?? performance.now()) < SILENCE_MS;
  }

  /** Throws once the only workers have refused for too long. */
  update(statuses: Record<string, string>): void {
    const now = performance.now();
    const present = Object.entries(statuses).flatMap(([worker, json]) => {
      const status = parseOr<WorkerStatus>(json);
      if (status && status.beat !== this.heard.get(worker)?.status.beat) this.heard.set(worker, { status, at: now });
      return status && this.has(worker) ? status : [];
    });
    const refusals = present.flatMap(({ machine, refusal }) =>
      refusal ? `the worker ${machine?.name} refuses the work: ${refusal}` : [],
    );
    for (const refusal of refusals) if (this.toldOf.size < this.toldOf.add(refusal).size) this.warn(refusal);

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
