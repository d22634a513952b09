import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../../games/input-error.ts";
import { type Assets, readAsset } from "../../base/assets.ts";
import { atMost } from "../../base/at-most.ts";
import { carry } from "../../base/code.ts";
import { codeOf, HarnessError } from "../../base/errors.ts";
import { fromFailure } from "../../base/failure.ts";
import { type Machine, VERSION } from "../../base/version.ts";
import type { Batch, BatchResult } from "../../core/batch.ts";
import { type Plan, planAssets } from "../../core/plan.ts";
import type { Executor } from "../executor.ts";
import { type LiveFile, liveFilesOf } from "../file-watch.ts";
import { decodeAnswer, needsCode } from "./answer.ts";
import { another, type Connection, connect, isRefusal } from "./connection.ts";
import { keysOf, listRun, listRuns, QUEUE_PREFIX, type RunListing, removeRun, unlistRun } from "./redis-keys.ts";
import { WorkerList } from "./worker-list.ts";

const TICK_MS = 100;
/** How often to make sure that Redis still has the run's listing, files and jobs. */
const AUDIT_MS = 1000;
const OUTAGE_MS = 60_000;
const CLEAN_UP_MS = 3000;

interface Pending {
  batch: Batch;
  /** When it was last sent. */
  sent: number;
  resolve(result: BatchResult): void;
  reject(error: Error): void;
}

/** The plan with its data files taken along. */
function forTravel(plan: Plan, assets: Assets): Plan {
  const { file } = plan.game;
  return {
    ...plan,
    game: { ...plan.game, file: file && { ...file, code: carry(file.code, assets) } },
    entrants: plan.entrants.map((entrant) => {
      const { source } = entrant;
      return source.kind === "module"
        ? { ...entrant, source: { ...source, code: carry(source.code, assets) } }
        : entrant;
    }),
  };
}

function isDead(listing: RunListing | undefined): boolean {
  try {
    return listing === undefined || (listing.host === hostname() && !process.kill(listing.pid, 0));
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

async function removeDeadRuns(redis: Redis): Promise<void> {
  for (const [run, listing] of await listRuns(redis)) {
    if (!isDead(listing)) continue;
    if (listing) await unlistRun(redis, run);
    await removeRun(redis, run);
  }
}

/**
 * Sends batches through BullMQ. Redis is only a messenger: each batch is remembered here until its first answer,
 * sent again if Redis loses it, and any later answer is dropped.
 */
export class QueueExecutor implements Executor {
  readonly batchMs = 200;
  readonly machines: Machine[] = [];
  private readonly id = randomBytes(8).toString("hex");
  private readonly keys = keysOf(this.id);
  private readonly pending = new Map<string, Pending>();
  private readonly redis: Redis;
  private readonly listener: Redis;
  private readonly queue: Queue<Batch>;
  private readonly plan: Plan;
  private readonly files: LiveFile[];
  private readonly assets: Assets;
  private readonly workers: WorkerList;
  private readonly outageWatch: NodeJS.Timeout;
  private jobs = 0;
  private closing: Promise<void> | undefined;

  private constructor({ redis, address }: Connection, plan: Plan, assets: Assets, warn: (message: string) => void) {
    this.redis = redis;
    this.listener = another(redis);
    this.plan = forTravel(plan, assets);
    this.files = liveFilesOf(this.plan);
    this.assets = assets;
    this.workers = new WorkerList(address, needsCode(plan), warn);
    this.queue = new Queue<Batch>(this.id, {
      connection: redis,
      prefix: QUEUE_PREFIX,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    this.queue.on("error", () => {});
    let downMs = 0;
    this.outageWatch = setInterval(() => {
      downMs = redis.status === "ready" ? 0 : downMs + AUDIT_MS;
      if (downMs === 2 * AUDIT_MS) warn(`lost Redis at ${address}; trying again for ${OUTAGE_MS / 1000}s`);
      if (downMs >= OUTAGE_MS)
        this.failAll(new HarnessError(`Redis at ${address} has been unreachable for ${OUTAGE_MS / 1000}s`));
    }, AUDIT_MS);
  }

  static async connect(
    address: string,
    plan: Plan,
    assets: Assets,
    warn = (_message: string) => {},
  ): Promise<QueueExecutor> {
    const executor = new QueueExecutor(await connect(address, warn), plan, assets, warn);
    void executor.keepUp(() => executor.listen());
    let audited = -Infinity;
    void executor.keepUp(async () => {
      if (performance.now() - audited > AUDIT_MS) {
        await executor.audit(audited === -Infinity);
        audited = performance.now();
      }
      executor.workers.update(await executor.redis.hgetall(executor.keys.workers));
      await sleep(TICK_MS);
    });
    return executor;
  }

  /** One batch at work and one waiting for every thread. */
  get concurrency(): number {
    return 2 * Math.max(1, this.workers.threads);
  }

  private failAll(error: Error): void {
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }

  /** A lost connection mends itself. Anything that Redis refuses outright, such as for lack of memory, ends the run. */
  private meet(error: unknown): void {
    if (error instanceof HarnessError) this.failAll(error);
    else if (isRefusal(error)) this.failAll(new HarnessError(`Redis refused the work: ${messageOf(error)}`));
  }

  private async keepUp(step: () => Promise<void>): Promise<void> {
    while (!this.closing) {
      await step().catch(async (error: unknown) => {
        this.meet(error);
        await sleep(TICK_MS);
      });
    }
  }

  private async listen(): Promise<void> {
    const popped = await this.listener.blpop(this.keys.answers, 1);
    const answer = popped && decodeAnswer(popped[1]);
    const waiting = answer && this.pending.get(answer.job);
    if (!answer || !waiting) return;
    this.pending.delete(answer.job);
    if (!this.machines.some(({ name }) => name === answer.machine.name)) this.machines.push(answer.machine);
    if ("result" in answer) waiting.resolve(answer.result);
    else
      waiting.reject(
        fromFailure({ ...answer.failure, message: `on ${answer.machine.name}: ${answer.failure.message}` }),
      );
  }

  private async audit(isFirst: boolean): Promise<void> {
    const { redis, keys } = this;
    const names = planAssets(this.plan);
    if ((await redis.hlen(keys.assets)) < names.length && !this.closing) {
      await redis.hset(
        keys.assets,
        Object.fromEntries(names.map((name) => [name, readAsset(this.assets.folder, name)])),
      );
    }
    if (this.closing) return;
    await listRun(redis, this.id, {
      version: VERSION,
      needsCode: needsCode(this.plan),
      host: hostname(),
      pid: process.pid,
      files: this.files,
    });
    if (isFirst) await removeDeadRuns(redis);
    const old = [...this.pending].filter(([, { sent }]) => performance.now() - sent > AUDIT_MS);
    const states = await Promise.all(old.map(([job]) => this.queue.getJobState(job)));
    for (const [i, [job]] of old.entries()) if (states[i] === "unknown") this.send(job);
  }

  private send(job: string): void {
    const waiting = this.pending.get(job);
    if (!waiting || this.closing) return;
    waiting.sent = performance.now();
    this.queue.add("batch", waiting.batch, { jobId: job }).catch((error: unknown) => this.meet(error));
  }

  run(batch: Batch): Promise<BatchResult> {
    return new Promise((resolve, reject) => {
      const job = `batch-${++this.jobs}`;
      this.pending.set(job, { batch: { ...batch, plan: this.plan }, sent: 0, resolve, reject });
      this.send(job);
    });
  }

  private async removeKeys(): Promise<void> {
    await unlistRun(this.redis, this.id);
    // A worker deletes its status when it has left the queue. One that outlasts this wait removes its own keys.
    const present = async () => (await this.redis.hkeys(this.keys.workers)).some((worker) => this.workers.has(worker));
    for (let waited = 0; waited < CLEAN_UP_MS / 2 && (await present()); waited += 20) await sleep(20);
    await removeRun(this.redis, this.id);
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      clearInterval(this.outageWatch);
      this.listener.disconnect();
      await atMost(
        CLEAN_UP_MS,
        this.removeKeys().catch(() => {}),
      );
      this.redis.disconnect();
    })();
    return this.closing;
  }
}
