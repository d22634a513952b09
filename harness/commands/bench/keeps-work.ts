// Finds out whether a bot keeps its thinking from game to game. Then warm games would hide what that thinking costs.

import { countdown } from "./countdown.ts";
import { methodFor, openStopwatch, type Stopwatch } from "./stopwatch.ts";
import type { SubjectGames } from "./subject-games.ts";

/** A pass over the boards takes about this long at most, but has at least one board. */
const PASS_MS = 1000;
/** Less work than this is not worth gating. */
const NOTABLE_MS = 100;
const WARM_UP_MS = 250;
/** Code that is not compiled yet is slower too, but not by this much. */
const BEYOND_COMPILING = 30;
/** Once the code is compiled, only a cache makes new boards this much slower than known ones. */
const BEYOND_NOISE = 2;
/** A busy moment can look like either, so this many fresh isolates must agree. */
const TRIES = 2;

/** Returns how many boards of a first pass fit into PASS_MS. */
export function boardsInTime(msByBoard: number[]): number {
  let spent = 0;
  for (const [board, ms] of msByBoard.entries()) {
    spent += ms;
    if (spent > PASS_MS) return Math.max(board, 1);
  }
  return msByBoard.length;
}

/**
 * Kept work shows in one of two ways. Either the very first pass takes far longer than later ones, or a pass with new
 * boards takes much longer than its repeats, although the code is warm by then.
 */
async function showsKeptWork(stopwatch: Stopwatch, boards: number): Promise<boolean> {
  const half = Math.ceil(boards / 2);
  const cold = await stopwatch.firstPass(half);
  const isWarmingUp = countdown(WARM_UP_MS);
  let warm = await stopwatch.firstPass(half);
  while (isWarmingUp()) warm = Math.min(warm, await stopwatch.firstPass(half));
  if (cold > BEYOND_COMPILING * warm && cold - warm > NOTABLE_MS) return true;

  const withNewBoards = await stopwatch.firstPass(boards);
  const again = Math.min(await stopwatch.firstPass(boards), await stopwatch.firstPass(boards));
  return withNewBoards > BEYOND_NOISE * again && withNewBoards - again > NOTABLE_MS / 2;
}

export async function keepsWork(played: SubjectGames): Promise<boolean> {
  if (played.savedOnRepeatMs < NOTABLE_MS) return false;
  for (let tries = 0; tries < TRIES; tries++) {
    const stopwatch = openStopwatch(played, methodFor(played));
    try {
      if (!(await showsKeptWork(stopwatch, Math.max(2, boardsInTime(played.firstPass))))) return false;
    } finally {
      await stopwatch.close();
    }
  }
  return true;
}
