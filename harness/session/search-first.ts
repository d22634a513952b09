import { setImmediate } from "node:timers/promises";
import type { SharedSearch } from "../../games/game.ts";
import { counted } from "../base/figures.ts";
import type { BoardList } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import type { RulesGame } from "../core/open-game.ts";
import { startUpMs } from "../core/plan.ts";
import type { Session } from "./session.ts";

/** Later boards mostly reach the same positions, and each worker finds the rest for itself. */
const BOARDS = 100;
const SLICE_MS = 50;
const FIRST_NOTICE_MS = 4000;

function* solveAll(search: SharedSearch, game: RulesGame, boards: BoardList): Generator<void> {
  for (const board of boards.slice(0, Math.min(BOARDS, boards.length))) yield* search.solve(game.boards.start(board));
}

/** Takes steps for a slice of time. Returns whether there are none left. */
function workForSlice(steps: Generator<void>): boolean {
  const end = now() + SLICE_MS;
  while (now() < end) if (steps.next().done) return true;
  return false;
}

/** For a game that is solved by search: solves the first boards once, for all threads, while Ctrl-C still works. */
export async function searchFirst({ game, limits, assets, warnings }: Session, boards: BoardList): Promise<void> {
  if (game.kind !== "rules" || !game.search) return;
  const { search } = game;
  const steps = solveAll(search, game, boards);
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
  assets.solved = search.share();
}
