// What a piscina thread does.

import { type MessagePort, threadId, workerData } from "node:worker_threads";
import { gameCall } from "../../games/any/guard.ts";
import { HarnessError } from "../base/errors.ts";
import type { Failure } from "../base/failure.ts";
import { toFailure } from "../base/failure.ts";
import { MARK_VARIABLE } from "../base/kill.ts";
import type { Batch, BatchResult } from "../core/batch.ts";
import { Clock, now } from "../core/clock.ts";
import { GAME_CALL, HEARTBEAT_CELLS, Heartbeat, THREAD } from "../core/heartbeat.ts";
import { type OpenGame, withRules } from "../core/open-game.ts";
import { type Plan, startUpMs } from "../core/plan.ts";
import type { Players } from "../core/players.ts";
import { makePlayers, playedAt } from "../players/make-player.ts";
import type { Call, CallResult } from "../players/remote-player.ts";
import { answerCall, gameFromOutline } from "../players/remote-player.ts";
import type { Thought } from "../players/thinking-player.ts";
import { loadGame } from "../store/load-game.ts";
import { BatchBuffer } from "./batch-buffer.ts";
import type { FaultInGame } from "./batch-runner.ts";
import { BatchRunner } from "./batch-runner.ts";
import { isSpent, RETIRED } from "./spent-thread.ts";
import { RemoteSupervisor } from "./supervision.ts";

export interface WorkerData {
  heartbeats: SharedArrayBuffer;
  cacheMemory: SharedArrayBuffer;
  mark: string;
}

export interface Task {
  plan: Plan;
  assets: string;
  solved: unknown[];
  port: MessagePort;
  /** The worker writes its thread's id here. */
  threadIdCell: Int32Array;
}

export interface PlayTask extends Task {
  batch: Batch;
  memory: SharedArrayBuffer;
  threadFaults: FaultInGame[];
}

/** A single step of one player, for a game that is refereed elsewhere. */
export interface CallTask extends Task, Call {}

/** A queue's worker serves several runs, and keeps the players of the latest few. */
const MAX_PLANS = 4;

const { heartbeats, cacheMemory, mark } = workerData as WorkerData;
const kept = new Map<string, BatchRunner | Players>();
const supervisor = new RemoteSupervisor();
/** This is taken before any bot is loaded, since bots are kept from calling it. */
const endThread = process.exit.bind(process);
let discarded = 0;
process.env[MARK_VARIABLE] = `${mark}thread${threadId}.`;
delete process.env.TURNEU_QUEUE;

function claimHeartbeat(): Heartbeat {
  for (let at = 0; at < heartbeats.byteLength; at += 4 * HEARTBEAT_CELLS) {
    const cells = new Int32Array(heartbeats, at, HEARTBEAT_CELLS);
    if (Atomics.compareExchange(cells, THREAD, 0, threadId) !== 0) continue;
    gameCall.cell = cells.subarray(GAME_CALL).fill(0, 0, 1);
    return new Heartbeat(cells);
  }
  throw new HarnessError("too many threads are stuck in calls that cannot be interrupted; try --isolate");
}

const heartbeat = claimHeartbeat();
// The game may be called before any move, and its wait for a core counts from a mark.
heartbeat.markWait();
const onThought = (thought: Thought) => supervisor.port.postMessage({ thought });
const host = { heartbeat, supervisor, cacheMemory, onThought };

async function keep<Kept extends BatchRunner | Players>(key: unknown, make: () => Promise<Kept>): Promise<Kept> {
  const text = JSON.stringify(key);
  const value = (kept.get(text) as Kept | undefined) ?? (await make());
  kept.delete(text);
  kept.set(text, value);
  if (kept.size > MAX_PLANS) {
    const [[oldKey, oldest]] = kept;
    kept.delete(oldKey);
    await oldest.close();
  }
  return value;
}

const clockFor = ({ limits }: Plan) => new Clock(limits, heartbeat);

async function gameOf({ plan, assets, solved }: Task): Promise<OpenGame> {
  const game = await loadGame(plan, assets);
  if (game.kind === "rules") game.search?.adopt(solved);
  return game;
}

async function play(task: PlayTask): Promise<Pick<BatchResult, "output" | "warnings" | "busyMs">> {
  const { plan, assets, batch, memory, port, threadFaults } = task;
  const runner = await keep(plan, async () => {
    const game = await gameOf(task);
    const players = game.kind === "rules" ? makePlayers(plan, playedAt(game), { ...host, assets }) : undefined;
    return new BatchRunner(plan, game, players, clockFor(plan), assets);
  });
  const began = now();
  await runner.play(batch, new BatchBuffer(batch, memory), (part) => port.postMessage({ part }), threadFaults);
  discarded = Math.max(discarded, runner.discarded);
  return { ...runner.takeOutputAndWarnings(), busyMs: now() - began };
}

async function call(task: CallTask): Promise<CallResult> {
  const { plan, assets, outline } = task;
  const players = await keep([plan, outline], async () => {
    const game = outline ? gameFromOutline(outline) : playedAt(withRules(await gameOf(task), "a player"));
    return makePlayers(plan, game, { ...host, assets });
  });
  return answerCall(players.get(task.playerId), task, () => clockFor(plan));
}

export type Reply<Value> = { value: Value } | { failure: Failure };

/** It never rejects, so a rejected task means that the thread has died. */
export default function work(task: PlayTask | CallTask): Promise<Reply<unknown>> {
  if (isSpent(discarded)) {
    task.threadIdCell[0] = RETIRED;
    endThread();
  }
  task.threadIdCell[0] = threadId;
  supervisor.port = task.port;
  heartbeat.allow(task.plan.limits.moveTimeMs, startUpMs(task.plan.limits));
  return ("batch" in task ? play(task) : call(task)).then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: toFailure(error) }),
  );
}
