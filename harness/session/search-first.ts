import { setImmediate } from "node:timers/promises";
import type { Assets } from "../base/assets.ts";
import { counted } from "../base/figures.ts";
import type { BoardList } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Warner } from "./make-plan.ts";

/** Later boards mostly reach the same positions, and each worker finds the rest for itself. */
const BOARDS = 100;
const SLICE_MS = 50;
const NOTICE_MS = 4000;

/** For a game that is solved by search: solves the first boards once, for all threads, while Ctrl-C still works. */
export async function searchFirst(
  game: OpenGame & { patienceMs: number },
  boards: BoardList,
  assets: Assets,
  { onWarning }: Warner,
): Promise<void> {
  const { search } = game;
  if (!search) return;
  function* all(): Generator<void> {
    for (const board of boards.slice(0, Math.min(BOARDS, boards.length)))
      yield* search?.solve(game.boards.start(board)) ?? [];
  }
  const steps = all();
  const slice = () => {
    for (const end = now() + SLICE_MS; now() < end; ) if (steps.next().done) return true;
    return false;
  };
  for (
    let notice = now() + NOTICE_MS, wait = NOTICE_MS;
    !unlessEndless(game.name, game.patienceMs, slice);
    await setImmediate()
  ) {
    if (now() < notice) continue;
    onWarning?.(`${game.name} takes a while to solve by search: ${counted(search.positions, "position")} so far`);
    wait *= 2;
    notice += wait;
  }
  assets.solved = search.share();
}
