import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { MessageChannel, type Worker } from "node:worker_threads";
import type { Piscina } from "piscina";
import { messageOf } from "../../games/input-error.ts";
import { cacheBytes } from "../../games/shared-cache.ts";
import type { Assets } from "../base/assets.ts";
import { atExit } from "../base/at-exit.ts";
import { atMost } from "../base/at-most.ts";
import { HarnessError, wayOut } from "../base/errors.ts";
import { followThread } from "../base/exit.ts";
import { fromFailure } from "../base/failure.ts";
import { guardMarked, killMarked, MARK_VARIABLE } from "../base/kill.ts";
import { durationText } from "../base/units.ts";
import { thisMachine } from "../base/version.ts";
import type { Batch, BatchResult } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { endlessGame, endlessText } from "../core/endless-game.ts";
import type { Duty, Fault } from "../core/fault.ts";
import { timeoutFault } from "../core/fault.ts";
import type { MoveLog } from "../core/move-log.ts";
import type { Limits, Plan } from "../core/plan.ts";
import type { Call, CallResult } from "../players/remote-player.ts";
import { dutyOf } from "../players/remote-player.ts";
import { BatchBuffer } from "./batch-buffer.ts";
import type { FaultInGame, ThreadFault } from "./batch-runner.ts";
import type { Executor } from "./executor.ts";
import { type LargePart, sortParts } from "./large-parts.ts";
import { Processes } from "./processes.ts";
import { RETIRED } from "./spent-thread.ts";
import { listen } from "./supervision.ts";
import { thinkingNotices } from "./thinking-notices.ts";
import { startThreads } from "./threads.ts";
import { type BotHang, type Hang, Watchdog } from "./watchdog.ts";
import type { Reply, WorkerData } from "./worker.ts";

/** A thread that dies this often in a row with no bot to blame is a fault of the harness. */
const MAX_BLAMELESS_DEATHS = 3;
const SHUTDOWN_MS = 2000;

/** How a task ended, and on which thread. */
type Outcome<Value> = { thread: number } & (Reply<Value> | { threadFault: ThreadFault });

interface Attempt {
  threadIdCell: Int32Array;
  abort: AbortController;
  hang?: Hang;
}

function hangFault({ limitMs, during }: BotHang, duty: Duty, limits: Limits): Fault {
  if (during === "call") return timeoutFault(limitMs, duty, limits);
  const what = during === "start-up" ? "it did not finish loading" : "one of its callbacks did not return";
  return { reason: "timeout", detail: `${what} within ${durationText(limitMs)}` };
}

/** What the players of a game are being asked for, going by its moves so far. */
function dutyIn(moves: MoveLog): Duty {
  if (moves.count < 0) return "get ready";
  return moves.isOver ? "take the result" : "move";
}

/** This machine's threads, with the watchdog and the child processes that go with them. */
export class Pool implements Executor {
  readonly concurrency: number;
  readonly batchMs = 120;
  readonly machines = [thisMachine()];
  private readonly assets: Assets;
  /** It extends any mark that this process carries, so that its own keeper can clean up after it too. */
  private readonly mark = `${process.env[MARK_VARIABLE] ?? ""}${randomUUID()}.`;
  private readonly processes = new Processes(this.mark);
  private readonly watchdog: Watchdog;
  private readonly piscina: Piscina;
  private readonly attempts = new Set<Attempt>();
  private readonly known = new WeakSet<Worker>();
  private readonly spareMemory: SharedArrayBuffer[] = [];
  private readonly callOffCleanUp = atExit(() => this.killEverything());
  /** Threads that have been told to end, and since when. */
  private readonly ending = new Map<number, number>();
  private readonly onThought: ReturnType<typeof thinkingNotices>;
  private hasUserCode = false;
  private gameName = "";
  private guardian: ChildProcess | undefined;
  isClosed = false;

  constructor(workers: number, assets: Assets, warn?: (message: string) => void) {
    this.concurrency = workers;
    this.assets = assets;
    this.watchdog = new Watchdog(
      workers,
      (child) => this.processes.kill(child),
      (hang) => this.endThread(hang),
    );
    this.watchdog.onSlowSolver = ({ token, limitMs }) => {
      this.watchdog.onSlowSolver = () => {};
      warn?.(`${endlessText(this.gameName, token, limitMs)}; turneu waits for it`);
    };
    const workerData: WorkerData = {
      heartbeats: this.watchdog.buffer,
      cacheMemory: new SharedArrayBuffer(cacheBytes()),
      mark: this.mark,
    };
    this.onThought = thinkingNotices(warn);
    this.piscina = startThreads("bundles/worker.cjs", workers, workerData);
    // A thread that dies while idle costs nothing; one that dies at work rejects its task.
    this.piscina.on("error", () => {});
  }

  /** Threads that cannot be ended, since they are inside a native call. Only a new process is rid of them. */
  get stuckThreads(): number {
    return [...this.ending.values()].filter((since) => this.isClosed || now() - since > SHUTDOWN_MS).length;
  }

  private endThread(hang: Hang): void {
    this.ending.set(hang.thread, now());
    const attempt = [...this.attempts].find(({ threadIdCell }) => threadIdCell[0] === hang.thread);
    if (attempt) {
      attempt.hang = hang;
      attempt.abort.abort();
    } else {
      void this.piscina.threads.find(({ threadId }) => threadId === hang.thread)?.terminate();
    }
    // A thread cannot end while it waits for a child of its own.
    killMarked(`${this.mark}thread${hang.thread}.`);
  }

  private followThreads(): void {
    for (const worker of this.piscina.threads) {
      if (this.known.has(worker)) continue;
      const thread = worker.threadId;
      this.known.add(worker);
      followThread(worker);
      worker.once("exit", () =>
        setImmediate(() => {
          this.ending.delete(thread);
          this.watchdog.release(thread);
          void this.processes.dismiss(thread);
        }),
      );
    }
  }

  private async attempt<Value>(
    plan: Plan,
    task: object,
    progress: { duty(): Duty; board?(): number },
    parts: LargePart[] = [],
  ): Promise<Outcome<Value>> {
    if (plan.entrants.some(({ source }) => source.kind !== "built-in")) this.hasUserCode = true;
    if (this.hasUserCode) this.guardian ??= guardMarked(this.mark);
    this.gameName = plan.game.name;
    let deaths = 0;
    for (;;) {
      if (this.isClosed) throw new HarnessError("the pool is closed");
      const attempt: Attempt = { threadIdCell: new Int32Array(new SharedArrayBuffer(4)), abort: new AbortController() };
      const { port1, port2: port } = new MessageChannel();
      const hangUp = listen(port1, this.processes, (part) => parts.push(part), this.onThought);
      this.followThreads();
      this.attempts.add(attempt);
      try {
        const whole = {
          ...task,
          plan,
          assets: plan.game.referee ? this.assets.writableFolder : this.assets.folder,
          solved: this.assets.solved,
          port,
          threadIdCell: attempt.threadIdCell,
        };
        const transferList = [port];
        const reply: Reply<Value> = await this.piscina.run(whole, { signal: attempt.abort.signal, transferList });
        return { ...reply, thread: attempt.threadIdCell[0] };
      } catch (error) {
        const { hang } = attempt;
        const [thread] = attempt.threadIdCell;
        if (thread === RETIRED) continue;
        if (hang?.during === "game") {
          const place = progress.board ? ` on board ${progress.board()}` : "";
          throw endlessGame(plan.game.name, hang.token, hang.limitMs, place);
        }
        if (hang) {
          const fault = hangFault(hang, progress.duty(), plan.limits);
          return { thread, threadFault: { playerId: hang.playerId, fault } };
        }
        const playerId = this.watchdog.suspect(thread);
        if (playerId !== undefined) {
          const detail = `it brought down its thread: ${messageOf(error)}${wayOut(error)}`;
          return { thread, threadFault: { playerId, fault: { reason: "crash", detail } } };
        }
        if (thread !== 0 || ++deaths === MAX_BLAMELESS_DEATHS) throw error;
      } finally {
        this.attempts.delete(attempt);
        hangUp();
      }
    }
  }

  async run(batch: Batch): Promise<BatchResult> {
    const { plan } = batch;
    const buffer = new BatchBuffer(batch, this.spareMemory.pop()).clear();
    const parts: LargePart[] = [];
    const duty = () => dutyIn(buffer.moves);
    const board = () => Math.floor((batch.from + buffer.counts[0]) / batch.lineup.games.length) + 1;
    const began = now();
    // Several bots may hang in one game, and each new thread must know of them all.
    let threadFaults: FaultInGame[] = [];
    const threads: number[] = [];
    for (;;) {
      const gamesBefore = buffer.counts[0];
      const task = { batch, memory: buffer.memory, threadFaults };
      const outcome = await this.attempt<Pick<BatchResult, "output" | "warnings" | "busyMs">>(
        plan,
        task,
        { duty, board },
        parts,
      );
      if ("failure" in outcome) throw fromFailure(outcome.failure);
      threads.push(outcome.thread);
      if ("threadFault" in outcome) {
        const earlier = buffer.counts[0] === gamesBefore ? threadFaults : [];
        threadFaults = [...earlier, { ...outcome.threadFault, afterMoves: buffer.moves.count }];
        continue;
      }
      const recycle = () => void this.spareMemory.push(buffer.memory);
      const busyMs = threadFaults.length > 0 ? now() - began : outcome.value.busyMs;
      const output = [...outcome.value.output, ...(await this.takeOutput(plan, threads))];
      return {
        ...buffer.result(),
        ...outcome.value,
        ...sortParts(parts),
        output,
        recycle,
        busyMs,
      };
    }
  }

  /** What the plan's processes have printed. A batch takes only that of its own threads, which keeps the lines in order. */
  takeOutput({ entrants }: Plan, threads?: number[]): Promise<[label: string, text: string][]> {
    const labels = entrants.map(({ label }) => label);
    return this.processes.takeOutput(labels, threads);
  }

  /** On a pool of one thread, successive calls reach the same player. */
  async call(plan: Plan, call: Call): Promise<CallResult> {
    const outcome = await this.attempt<CallResult>(plan, call, { duty: () => dutyOf(call) });
    if ("failure" in outcome) throw fromFailure(outcome.failure);
    return "threadFault" in outcome ? { fault: outcome.threadFault.fault } : outcome.value;
  }

  private killEverything(): void {
    this.processes.killAll();
    if (this.hasUserCode) killMarked(this.mark);
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.watchdog.stop();
    this.followThreads();
    const stopping = this.piscina.destroy();
    // A thread that waits for a child cannot end before the child does. Idle programs may leave by themselves.
    if (this.attempts.size > 0) this.killEverything();
    await atMost(SHUTDOWN_MS, stopping);
    await this.processes.close();
    this.killEverything();
    this.guardian?.kill("SIGKILL");
    this.callOffCleanUp();
  }
}
