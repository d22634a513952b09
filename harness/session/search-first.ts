import { setImmediate } from "node:timers/promises";
import type { SharedSearch } from "../../games/game.ts";
import { readCache, writeCache } from "../base/cache.ts";
import { counted } from "../base/figures.ts";
import type { BoardList } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import { startUpMs } from "../core/plan.ts";
import type { Session } from "./session.ts";
import { solvedKey } from "./solved-key.ts";

/** Later boards mostly reach the same positions, and each worker finds the rest for itself. */
const BOARDS = 100;
const SLICE_MS = 50;
const FIRST_NOTICE_MS = 4000;
/** A game that is solved sooner than this is not cached. */
const WORTH_KEEPING_MS = 100;

function* solveAll(search: SharedSearch, starts: unknown[]): Generator<void> {
  for (const start of starts) yield* search.solve(start);
}

/** Takes steps for a slice of time. Returns whether there are none left. */
function workForSlice(steps: Generator<void>): boolean {
  const end = now() + SLICE_MS;
  while (now() < end) if (steps.next().done) return true;
  return false;
}

/** Solves from each start, and pauses between slices of time so that Ctrl-C still works. */
async function solveInSlices(session: Session, search: SharedSearch, starts: unknown[]): Promise<void> {
  const { game, limits, warnings } = session;
  const steps = solveAll(search, starts);
  let waitMs = FIRST_NOTICE_MS;
  let nextNotice = now() + waitMs;
  while (!unlessEndless(game.name, startUpMs(limits), () => workForSlice(steps))) {
    if (now() >= nextNotice) {
      warnings.tell(`${game.name} takes a while to solve by search: ${counted(search.positions, "position")} so far`);
      waitMs *= 2;
      nextNotice += waitMs;
    }
    await setImmediate();
  }
}

/** If the game is solved by search, this solves its first boards once for all threads, or takes them from the cache. */
export async function searchFirst(session: Session, boards: BoardList): Promise<void> {
  const { game, limits, assets } = session;
  if (game.kind !== "rules" || !game.search) return;
  const { search } = game;
  const guarded = <T>(work: () => T) => unlessEndless(game.name, startUpMs(limits), work);
  const starts = guarded(() =>
    boards.slice(0, Math.min(BOARDS, boards.length)).map((board) => game.boards.start(board)),
  );
  const key = solvedKey(session);
  const saved = key && readCache<Uint8Array[][]>(key);
  const isRestored = saved !== undefined && guarded(() => search.restore(saved, starts));
  if (!isRestored) {
    const began = now();
    await solveInSlices(session, search, starts);
    if (key && now() - began > WORTH_KEEPING_MS) writeCache(key, search.save());
  }
  assets.solved = search.share();
}
