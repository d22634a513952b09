import { availableParallelism } from "node:os";
import { InputError } from "../../games/input-error.ts";
import type { Assets } from "../base/assets.ts";
import type { Given } from "../base/settings.ts";
import { readSettings } from "../base/settings.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Executor } from "../execution/executor.ts";
import { hasObjects, Inline } from "../execution/inline.ts";
import { Pool } from "../execution/pool.ts";
import { QUEUE_FLAG, WORKERS_FLAG } from "./flags.ts";
import type { Warner } from "./make-plan.ts";

/** A thread is not worth starting for fewer. */
const GAMES_PER_THREAD = 6;

/** This machine's executor for a plan. */
export function localExecutor(
  plan: Plan,
  game: OpenGame,
  workers: number,
  assets: Assets,
  { onWarning }: Warner = {},
): Executor {
  return hasObjects(plan) ? new Inline(plan, game, assets, onWarning) : new Pool(workers, assets, onWarning);
}

/** The executor that the settings ask for.  */
export async function chooseExecutor(
  plan: Plan,
  game: OpenGame,
  games: number,
  given: Given,
  assets: Assets,
  { onWarning }: Warner,
): Promise<Executor> {
  const { workers, queue } = readSettings({ ...WORKERS_FLAG, ...QUEUE_FLAG }, given);
  if (hasObjects(plan)) {
    if (queue)
      throw new InputError("objects play in the calling thread, and cannot go to a queue; enter them as files");
    return new Inline(plan, game, assets, onWarning);
  }
  const address = queue ?? process.env.TURNEU_QUEUE;
  if (address) {
    const { QueueExecutor } = await import("../execution/queue/coordinator.ts");
    return QueueExecutor.connect(address, plan, assets, onWarning);
  }
  const cores = availableParallelism();
  if (workers > cores)
    onWarning?.(`${workers} workers share ${cores} cores, so times will be too long and bots may time out`);
  return new Pool(Math.max(1, Math.min(workers, Math.ceil(games / GAMES_PER_THREAD))), assets, onWarning);
}
