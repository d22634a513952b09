import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../../games/input-error.ts";
import { Assets } from "../../base/assets.ts";
import { atMost } from "../../base/at-most.ts";
import { HarnessError } from "../../base/errors.ts";
import { toFailure } from "../../base/failure.ts";
import { counted } from "../../base/figures.ts";
import { thisMachine, VERSION } from "../../base/version.ts";
import type { Batch } from "../../core/batch.ts";
import { type Plan, planAssets } from "../../core/plan.ts";
import { planSchema } from "../../store/schemas.ts";
import type { FileWatch } from "../file-watch.ts";
import { Pool } from "../pool.ts";
import { type Answer, encodeAnswer, needsCode } from "./answer.ts";
import { connect } from "./connection.ts";
import { watchInstalledFiles } from "./installed-files.ts";
import {
  keysOf,
  listRuns,
  QUEUE_PREFIX,
  type RunListing,
  removeRun,
  removeUnlessListed,
  type WorkerStatus,
  whileListed,
} from "./redis-keys.ts";

const POLL_MS = 100;
const POLLS_PER_BEAT = 10;
/** A batch that was begun this often, and never answered, is taken to kill whoever plays it. */
const MAX_TRIES = 3;
/** With more threads stuck in native calls, the process makes way for a new one even in the middle of a run. */
const MAX_STUCK = 16;
const NO_CODE = "it runs only built-in strategies and games; start it with --allow-code";

export interface ServeOptions {
  queue: string;
  workers: number;
  allowCode: boolean;
  signal: AbortSignal;
  log(message: string): void;
}

/** One machine's part in every run on a queue. */
class Server {
  private readonly id = randomBytes(8).toString("hex");
  private readonly machine = { name: `${hostname()}:${process.pid}`, ...thisMachine() };
  /** A refused run has no BullMQ worker, so none of its jobs is taken from those who can play them. */
  private readonly runs = new Map<string, Worker<Batch> | undefined>();
  private readonly watches = new WeakMap<RunListing, FileWatch>();
  private readonly redis: Redis;
  private readonly assets: Assets;
  private readonly options: ServeOptions;
  private pool: Pool;
  private isPoolUsed = false;
  private beat = 0;
  private readonly end: (error?: Error) => void;

  constructor(redis: Redis, assets: Assets, options: ServeOptions, end: (error?: Error) => void) {
    this.end = end;
    this.redis = redis;
    this.assets = assets;
    this.options = options;
    this.pool = new Pool(options.workers, assets);
  }

  /** A Redis that is away or full may mend, but a user's rights will not. */
  meet(error: unknown): void {
    if (/NOPERM|unknown command|can't run this command/i.test(messageOf(error)))
      this.end(new HarnessError(`Redis refuses what the queue needs: ${messageOf(error)}`));
  }

  private refusal({ version, needsCode }: RunListing): string | undefined {
    if (version !== VERSION)
      return `it is turneu ${VERSION}, and the run is ${version}; install the same version on both`;
    return needsCode && !this.options.allowCode ? NO_CODE : undefined;
  }

  /** False if Redis has lost them; the coordinator will put them back, and send the batch again. */
  private async fetchAssets(run: string, plan: Plan): Promise<boolean> {
    for (const name of planAssets(plan).filter((asset) => !this.assets.has(asset))) {
      const contents = await this.redis.hgetBuffer(keysOf(run).assets, name);
      if (!contents) return false;
      if (this.assets.add(contents, name.split(".")[1]) !== name)
        throw new HarnessError(`the file ${name} does not match its hash`);
    }
    return true;
  }

  /** Only a run that may run code here may also have its files looked at. */
  private watchOf(listing: RunListing, plan: Plan): FileWatch | undefined {
    if (!needsCode(plan)) return undefined;
    const watch = this.watches.get(listing) ?? watchInstalledFiles(listing.files);
    this.watches.set(listing, watch);
    return watch;
  }

  private async play(
    run: string,
    listing: RunListing,
    { id: job = "", data, attemptsStarted }: Job<Batch>,
  ): Promise<void> {
    const { machine, pool } = this;
    let answer: Answer;
    try {
      // The listing is only a courtesy: whoever can write to the queue can put anything into a job.
      const plan = planSchema.parse(data.plan);
      if (needsCode(plan) && !this.options.allowCode) throw new HarnessError(NO_CODE);
      if (attemptsStarted > MAX_TRIES) {
        const [first, last] = [data.from, data.to - 1].map((game) => Math.floor(game / data.lineup.games.length) + 1);
        const boards = last > first ? `boards ${first} to ${last}` : `board ${first}`;
        throw new HarnessError(
          `the batch with ${boards} has killed its worker ${MAX_TRIES} times; try --isolate with --memory`,
        );
      }
      if (!(await this.fetchAssets(run, plan))) return;
      const watch = this.watchOf(listing, plan);
      this.isPoolUsed = true;
      const result = await pool.run({ ...data, plan });
      watch?.check();
      answer = { job, machine, result };
    } catch (error) {
      answer = { job, machine, failure: toFailure(error) };
    }
    const text = encodeAnswer(answer);
    if ("result" in answer) answer.result.recycle?.();
    // A pool that is being closed kills its bots, and that must not be scored against them.
    if (!pool.isClosed) await whileListed(this.redis, run, "RPUSH", keysOf(run).answers, text);
  }

  private join(run: string, listing: RunListing): void {
    const refusal = this.refusal(listing);
    this.options.log(
      refusal ? `refusing a run from ${listing.host}: ${refusal}` : `playing for a run from ${listing.host}`,
    );
    const worker = refusal
      ? undefined
      : new Worker<Batch>(run, (job) => this.play(run, listing, job), {
          connection: this.redis,
          prefix: QUEUE_PREFIX,
          skipVersionCheck: true,
          concurrency: this.options.workers,
          // A dead worker's batch returns to the queue within seconds. Bots run in other threads, so locks get renewed.
          lockDuration: 4000,
          stalledInterval: 1000,
          maxStalledCount: 1000,
          runRetryDelay: 500,
          drainDelay: 1,
        }).on("error", (error) => this.meet(error));
    this.runs.set(run, worker);
  }

  private async leave(run: string): Promise<void> {
    const worker = this.runs.get(run);
    this.runs.delete(run);
    if (worker) {
      await worker.close(true);
      // BullMQ's check for stalled jobs writes these two keys, even if the queue has already been removed.
      await removeUnlessListed(this.redis, run, [worker.keys.meta, worker.keys["stalled-check"]]);
    }
    await this.redis.hdel(keysOf(run).workers, this.id);
  }

  async poll(): Promise<void> {
    const listed = await listRuns(this.redis);
    const isBeat = ++this.beat % POLLS_PER_BEAT === 0;
    for (const run of [...this.runs.keys()].filter((known) => !listed.get(known))) await this.leave(run);
    for (const [run, listing] of listed) {
      if (!listing) {
        if (isBeat) await removeRun(this.redis, run);
      } else if (isBeat || !this.runs.has(run)) {
        const status: WorkerStatus = {
          machine: this.machine,
          threads: this.options.workers,
          refusal: this.refusal(listing),
          beat: this.beat,
        };
        await whileListed(this.redis, run, "HSET", keysOf(run).workers, this.id, JSON.stringify(status));
        if (!this.runs.has(run) && !this.options.signal.aborted) this.join(run, listing);
      }
    }
    if (this.pool.stuckThreads > (this.runs.size === 0 ? 0 : MAX_STUCK)) return this.end();
    // Between runs, let go of their programs, modules and files.
    if (this.runs.size === 0 && this.isPoolUsed && !this.options.signal.aborted) {
      this.isPoolUsed = false;
      await this.pool.close();
      if (this.pool.stuckThreads > 0) return this.end();
      this.assets.remove();
      this.pool = new Pool(this.options.workers, this.assets);
    }
  }

  /** Unanswered batches leave the queue with it, and their coordinators send them again. */
  async close(): Promise<void> {
    await Promise.all([...this.runs.values()].map((worker) => worker?.pause(true)));
    await this.pool.close();
    await sleep(POLL_MS);
    await atMost(2000, Promise.allSettled([...this.runs.keys()].map((run) => this.leave(run))));
    this.redis.disconnect();
  }
}

/** Plays batches for every run on the queue, until `signal` aborts or this process is no longer fit for it. */
export async function serve(options: ServeOptions): Promise<void> {
  const { redis, address } = await connect(options.queue, options.log);
  const assets = new Assets();
  try {
    let end = (_error?: Error) => {};
    let hasEnded = false;
    const ended = new Promise<Error | undefined>((resolve) => (end = resolve)).finally(() => (hasEnded = true));
    options.signal.addEventListener("abort", () => end());
    if (options.signal.aborted) end();
    const server = new Server(redis, assets, options, end);
    options.log(`ready at ${address}, with ${counted(options.workers, "thread")}`);
    void (async () => {
      // Most polls that fail do so while Redis is away or starting; the next one makes up for it.
      for (; !hasEnded; await sleep(POLL_MS)) await server.poll().catch((error: unknown) => server.meet(error));
    })();
    const failure = await ended;
    await atMost(4000, server.close());
    if (failure) throw failure;
  } finally {
    assets.remove();
  }
}
