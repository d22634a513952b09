import { setImmediate } from "node:timers/promises";
import { type BestLine, bestLine } from "../core/review.ts";
import { prepareGame } from "../session/prepare-game.ts";
import type { SolveRequest } from "../session/requests/solve.ts";

/** The event loop runs after every so many boards, so that Ctrl-C is noticed. */
const AT_ONCE = 256;

export interface SolvedGame extends BestLine {
  board: Record<string, unknown>;
}

/** Yields the solved games some at a time, with the index of the first. */
export async function* solveBoards({
  session,
  boards,
}: SolveRequest): AsyncGenerator<{ solved: SolvedGame[]; from: number }> {
  const { game } = session;
  await prepareGame(session, boards);
  for (let from = 0; from < boards.length; from += AT_ONCE) {
    const some = boards.slice(from, Math.min(from + AT_ONCE, boards.length));
    yield { solved: some.map((board) => ({ board: game.boards.record(board), ...bestLine(game, board) })), from };
    await setImmediate();
  }
}
