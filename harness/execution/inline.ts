import { setImmediate } from "node:timers/promises";
import type { Strategy } from "../../strategies/strategy.ts";
import type { Assets } from "../base/assets.ts";
import { HarnessError } from "../base/errors.ts";
import { thisMachine } from "../base/version.ts";
import type { Batch, BatchResult } from "../core/batch.ts";
import { Clock, now } from "../core/clock.ts";
import { Unwatched } from "../core/heartbeat.ts";
import type { RulesGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { entrantOfPlayer, Players } from "../core/players.ts";
import { builtInPlayer, isUsersCode, playedAt } from "../players/make-player.ts";
import { ObjectPlayer } from "../players/object-player.ts";
import { RemotePlayer } from "../players/remote-player.ts";
import { BatchBuffer } from "./batch-buffer.ts";
import { BatchRunner } from "./batch-runner.ts";
import type { Executor } from "./executor.ts";
import { type LargePart, sortParts } from "./large-parts.ts";
import { Pool } from "./pool.ts";
import { thinkingNotices } from "./thinking-notices.ts";

/** One batch's memory is enough for a thread that plays one batch at a time, and is costly to get anew for each call. */
let spareMemory: SharedArrayBuffer | undefined;

/**
 * Referees in the calling thread, where objects play, and built-ins too unless `watchBuiltIns` is set. Each other player
 * gets a thread of its own, so that it is still stopped when it hangs.
 */
export class Inline implements Executor {
  readonly concurrency = 1;
  readonly batchMs = 20;
  readonly machines = [thisMachine()];
  readonly players: Players;
  private readonly plan: Plan;
  private readonly runner: BatchRunner;
  private readonly pools: Pool[] = [];
  private playing: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(plan: Plan, game: RulesGame, assets: Assets, warn?: (message: string) => void, watchBuiltIns = false) {
    const host = { heartbeat: new Unwatched(), onThought: thinkingNotices(warn) };
    this.plan = plan;
    const make = (playerId: number) => {
      const { label, source } = plan.entrants[entrantOfPlayer(playerId)];
      if (source.kind === "object") return new ObjectPlayer(assets.objects[source.index] as Strategy);
      if (source.kind === "built-in" && !watchBuiltIns)
        return builtInPlayer(plan, label, source.name, playedAt(game), host);
      const pool = new Pool(1, assets, warn);
      this.pools.push(pool);
      const player = new RemotePlayer((call) => pool.call(plan, call), playerId, source, playedAt(game));
      player.close = () => pool.close();
      return player;
    };
    this.players = new Players({
      make,
      needsCopies: (entrant) => isUsersCode(plan.entrants[entrant]),
      keepsVariables: () => false,
    });
    this.runner = new BatchRunner(plan, game, this.players, new Clock(plan.limits));
  }

  /** Batches take turns, since they share their players. */
  run(batch: Batch): Promise<BatchResult> {
    const result = this.playing.then(() => this.play(batch));
    this.playing = result.catch(() => {});
    return result;
  }

  private async play(batch: Batch): Promise<BatchResult> {
    // Signals and timers get their turn, and so does whoever wants the last batch's result.
    await setImmediate();
    if (this.isClosed) throw new HarnessError("the executor is closed");
    const buffer = new BatchBuffer(batch, spareMemory).clear();
    const parts: LargePart[] = [];
    const began = now();
    spareMemory = undefined;
    await this.runner.play(batch, buffer, (part) => parts.push(part));
    const words = this.runner.takeOutputAndWarnings();
    const printed = await Promise.all(this.pools.map((pool) => pool.takeOutput(this.plan)));
    const output = [...words.output, ...printed.flat()];
    const recycle = () => {
      spareMemory = buffer.memory;
    };
    return { ...buffer.result(), ...words, ...sortParts(parts), output, recycle, busyMs: now() - began };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.pools.map((pool) => pool.close()));
  }
}
