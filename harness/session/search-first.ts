import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { SharedSearch } from "../../games/game.ts";
import { readCache, writeCache } from "../base/cache.ts";
import { counted } from "../base/figures.ts";
import type { BoardList } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import { startUpMs } from "../core/plan.ts";
import type { Session } from "./session.ts";
import { solvedKey } from "./solved-key.ts";

/** This many boards are solved. Later ones mostly reach the same positions, and each worker finds the rest for itself. */
const BOARDS = 100;
const SLICE_MS = 50;
const FIRST_NOTICE_MS = 4000;
/** A game that is solved sooner than this is not cached. */
const WORTH_KEEPING_MS = 100;

function guarded<T>({ game, limits }: Session, work: () => T): T {
  return unlessEndless(game.name, startUpMs(limits), work);
}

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
  const { game, warnings } = session;
  const steps = solveAll(search, starts);
  let waitMs = FIRST_NOTICE_MS;
  let nextNotice = now() + waitMs;
  while (!guarded(session, () => workForSlice(steps))) {
    if (now() >= nextNotice) {
      warnings.tell(`${game.name} takes a while to solve by search: ${counted(search.positions, "position")} so far`);
      waitMs *= 2;
      nextNotice += waitMs;
    }
    await setImmediate();
  }
}

/** Fills the search from the cache on disk if that covers these starts. Otherwise solves them, and caches the result. */
async function restoreOrSolve(
  session: Session,
  search: SharedSearch,
  starts: unknown[],
  key: unknown[] | undefined,
): Promise<void> {
  const saved = key && readCache<Uint8Array[][]>(key);
  if (saved && guarded(session, () => search.restore(saved, starts))) return;
  const began = now();
  await solveInSlices(session, search, starts);
  if (key && now() - began > WORTH_KEEPING_MS) writeCache(key, search.save());
}

/**
 * The game that was solved last stays in memory. A script may play single games in a loop, and reading a large solution
 * from the disk takes far longer than a game.
 */
let latest: { key: unknown[]; boards: unknown[]; solved: unknown[] } | undefined;

/** If the game is solved by search, this solves its first boards once for all threads, or takes them from the cache. */
export async function searchFirst(session: Session, allBoards: BoardList): Promise<void> {
  const { game, assets } = session;
  if (game.kind !== "rules" || !game.search) return;
  const { search } = game;
  const boards = guarded(session, () => allBoards.slice(0, Math.min(BOARDS, allBoards.length)));
  const key = solvedKey(session);
  if (latest && isDeepStrictEqual([latest.key, latest.boards], [key, boards])) {
    search.adopt(latest.solved);
    assets.solved = latest.solved;
    return;
  }
  // The earlier solution is let go first, so that the two do not take memory together.
  latest = undefined;
  const starts = guarded(session, () => boards.map((board) => game.boards.start(board)));
  await restoreOrSolve(session, search, starts, key);
  assets.solved = search.share();
  if (key) latest = { key, boards, solved: assets.solved };
}
