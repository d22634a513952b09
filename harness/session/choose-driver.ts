import { availableParallelism } from "node:os";
import { InputError } from "../../games/input-error.ts";
import { withRules } from "../core/open-game.ts";
import { hasObjects, type Plan } from "../core/plan.ts";
import { Driver } from "../execution/driver.ts";
import { Inline } from "../execution/inline.ts";
import { Pool } from "../execution/pool.ts";
import type { Session } from "./session.ts";
import type { Workspace } from "./workspace.ts";

/** A thread is not worth starting for fewer games than this. */
const GAMES_PER_THREAD = 6;

/** A driver on this many new threads. */
export function threadDriver({ assets, warnings }: Workspace, workers: number): Driver {
  return new Driver(new Pool(workers, assets, warnings.tellAgain), warnings);
}

/** A driver on this machine. It plays in the calling thread if the plan has objects. */
export function localDriver(session: Session, plan: Plan, workers: number): Driver {
  const { game, assets, warnings } = session;
  if (!hasObjects(plan)) return threadDriver(session, workers);
  return new Driver(new Inline(plan, withRules(game, "an object"), assets, warnings.tellAgain), warnings);
}

/** The driver that the session asks for, on this machine or on a queue. `games` is how many it will play at most. */
export async function openDriver(session: Session, plan: Plan, games: number): Promise<Driver> {
  const { workers, queue, assets, warnings } = session;
  if (hasObjects(plan)) {
    if (queue)
      throw new InputError("objects play in the calling thread, and cannot go to a queue; enter them as files");
    return localDriver(session, plan, 1);
  }
  const address = queue ?? process.env.TURNEU_QUEUE;
  if (address) {
    if (session.game.kind === "referee-program" && session.game.settings.keepLogs) {
      throw new InputError("logs would stay on the queue's machines; leave out {log} and --keep-logs, or play here");
    }
    const { QueueExecutor } = await import("../execution/queue/coordinator.ts");
    return new Driver(await QueueExecutor.connect(address, plan, assets, warnings.tellAgain), warnings);
  }
  const cores = availableParallelism();
  if (workers > cores)
    warnings.tell(`${workers} workers share ${cores} cores, so times will be too long and bots may time out`);
  return threadDriver(session, Math.max(1, Math.min(workers, Math.ceil(games / GAMES_PER_THREAD))));
}
