// What a piscina thread does.
import { performance } from "node:perf_hooks";
import { type MessagePort, threadId } from "node:worker_threads";
import { workerData } from "piscina";
import { BotFault, type Fault, faultOf, timeoutFault } from "../entrants/player.ts";
import { HarnessError } from "../harness-error.ts";
import { openGame } from "../plan/open-game.ts";
import type { Plan } from "../plan/plan.ts";
import { Arena, type Casualty } from "../referee/arena.ts";
import type { Batch, BatchResult } from "../referee/batch.ts";
import { PULSE_CELLS, Pulse, THREAD } from "../referee/pulse.ts";
import { Sheet } from "../referee/sheet.ts";
import { type Failure, toFailure } from "./failure.ts";
import { MARK_VARIABLE } from "./strays.ts";
import { RemoteSupervisor } from "./supervision.ts";

export interface WorkerData {
  pulses: SharedArrayBuffer;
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
  casualty?: Casualty;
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
const { pulses, mark } = workerData as WorkerData;
const arenas = new Map<string, Arena>();
const supervisor = new RemoteSupervisor();
process.env[MARK_VARIABLE] = `${mark}thread${threadId}.`;
delete process.env.TURNEU_QUEUE;

function claimPulse(): Pulse {
  for (let at = 0; at < pulses.byteLength; at += 4 * PULSE_CELLS) {
    const cells = new Int32Array(pulses, at, PULSE_CELLS);
    if (Atomics.compareExchange(cells, THREAD, 0, threadId) === 0) return new Pulse(cells);
  }
  throw new HarnessError("too many threads are stuck in calls that cannot be interrupted; try --isolate");
}
const pulse = claimPulse();

async function arenaFor({ plan, assets, port, taker }: Task): Promise<Arena> {
  taker[0] = threadId;
  supervisor.port = port;
  pulse.allow(plan.limits.moveTimeMs);
  const key = JSON.stringify(plan);
  const arena =
    arenas.get(key) ?? new Arena(plan, await openGame(plan.game, plan.seed, assets), assets, pulse, supervisor);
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
  await arena.play(task.batch, new Sheet(task.batch.shape, task.batch.seatings.length, task.sheet), task.casualty);
  return { output: arena.takeOutput(), busyMs: performance.now() - began };
}

async function call(task: CallTask): Promise<CallResult> {
  const { entrant, step } = task;
  const player = (await arenaFor(task)).players[entrant];
  const began = performance.now();
  try {
    if (step.kind !== "move") await player.prepare();
    if (step.kind === "load") return { name: player.name };
    pulse.enter(entrant);
    const reply = await (step.kind === "start" ? player.start(step.setup, step.seed) : player.move(step.view));
    pulse.leaveLate();
    return { reply: step.kind === "move" ? structuredClone(reply) : undefined };
  } catch (error) {
    pulse.leaveLate();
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
