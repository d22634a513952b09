// What a piscina thread does.

import { performance } from "node:perf_hooks";
import { type MessagePort, threadId } from "node:worker_threads";
import { workerData } from "piscina";
import { HarnessError } from "../base/errors.ts";
import { type Failure, toFailure } from "../base/failure.ts";
import { MARK_VARIABLE } from "../base/kill.ts";
import type { Batch, BatchResult } from "../core/batch.ts";
import { HEARTBEAT_CELLS, Heartbeat, THREAD } from "../core/heartbeat.ts";
import type { Plan } from "../core/plan.ts";
import { BotFault, type Fault, faultOf, timeoutFault } from "../core/player.ts";
import { loadGame } from "../store/load-game.ts";
import { BatchBuffer } from "./batch-buffer.ts";
import { BatchRunner, type ThreadFault } from "./batch-runner.ts";
import { RemoteSupervisor } from "./supervision.ts";

export interface WorkerData {
  heartbeats: SharedArrayBuffer;
  mark: string;
}

export interface Task {
  plan: Plan;
  assets: string;
  port: MessagePort;
  /** The worker writes its thread's id here. */
  taker: Int32Array;
}

export interface PlayTask extends Task {
  batch: Batch;
  sheet: SharedArrayBuffer;
  threadFault?: ThreadFault;
}

/** A single step of one player, for a game that is refereed elsewhere. */
export interface CallTask extends Task {
  entrant: number;
  step: { kind: "load" } | { kind: "start"; setup: unknown; seed: number } | { kind: "move"; view: unknown };
}

export interface CallResult {
  reply?: unknown;
  /** What a module calls itself. */
  name?: string;
  fault?: Fault;
}

/** A queue's worker serves several runs, and keeps the players of the latest few. */
const MAX_ARENAS = 4;
const { heartbeats, mark } = workerData as WorkerData;
const arenas = new Map<string, BatchRunner>();
const supervisor = new RemoteSupervisor();
process.env[MARK_VARIABLE] = `${mark}thread${threadId}.`;
delete process.env.TURNEU_QUEUE;

function claimHeartbeat(): Heartbeat {
  for (let at = 0; at < heartbeats.byteLength; at += 4 * HEARTBEAT_CELLS) {
    const cells = new Int32Array(heartbeats, at, HEARTBEAT_CELLS);
    if (Atomics.compareExchange(cells, THREAD, 0, threadId) === 0) return new Heartbeat(cells);
  }
  throw new HarnessError("too many threads are stuck in calls that cannot be interrupted; try --isolate");
}
const heartbeat = claimHeartbeat();

async function arenaFor({ plan, assets, port, taker }: Task): Promise<BatchRunner> {
  taker[0] = threadId;
  supervisor.port = port;
  heartbeat.allow(plan.limits.moveTimeMs);
  const key = JSON.stringify(plan);
  const arena =
    arenas.get(key) ??
    new BatchRunner(plan, await loadGame(plan.game, plan.seed, assets), assets, heartbeat, supervisor);
  arenas.delete(key);
  arenas.set(key, arena);
  if (arenas.size > MAX_ARENAS) {
    const [[oldKey, oldest]] = arenas;
    arenas.delete(oldKey);
    await oldest.close();
  }
  return arena;
}

async function play(task: PlayTask): Promise<Pick<BatchResult, "output" | "busyMs">> {
  const arena = await arenaFor(task);
  const began = performance.now();
  await arena.play(
    task.batch,
    new BatchBuffer(task.batch.shape, task.batch.seatings.length, task.sheet),
    task.threadFault,
  );
  return { output: arena.takeOutput(), busyMs: performance.now() - began };
}

async function call(task: CallTask): Promise<CallResult> {
  const { entrant, step } = task;
  const player = (await arenaFor(task)).players[entrant];
  const began = performance.now();
  try {
    if (step.kind !== "move") await player.prepare();
    if (step.kind === "load") return { name: player.name };
    heartbeat.enter(entrant);
    const reply = await (step.kind === "start" ? player.start(step.setup, step.seed) : player.move(step.view));
    heartbeat.leaveLate();
    return { reply: step.kind === "move" ? structuredClone(reply) : undefined };
  } catch (error) {
    heartbeat.leaveLate();
    if (step.kind === "load" && !(error instanceof BotFault)) throw error;
    const { moveTimeMs } = task.plan.limits;
    const isLate = step.kind !== "load" && performance.now() - began > moveTimeMs;
    const fault = isLate ? timeoutFault(moveTimeMs, step.kind === "start") : faultOf(error);
    await player.finish(fault);
    return { fault };
  }
}

export type Reply<Value> = { value: Value } | { failure: Failure };

/** It never rejects, so a rejected task means that the thread has died. */
export default function work(task: PlayTask | CallTask): Promise<Reply<unknown>> {
  return ("batch" in task ? play(task) : call(task)).then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: toFailure(error) }),
  );
}
