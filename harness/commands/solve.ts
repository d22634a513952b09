import { setImmediate } from "node:timers/promises";
import { InputError } from "../../games/input-error.ts";
import { type Assets, withAssets } from "../base/assets.ts";
import { flagOf, type Given, readSettings } from "../base/settings.ts";
import type { BoardList } from "../core/batch.ts";
import { boardFields } from "../core/open-game.ts";
import type { BestLine } from "../core/review.ts";
import { bestLine } from "../core/review.ts";
import { boardFromFlags, readBoardsFile, warnOfUnusedFlags } from "../session/choose-boards.ts";
import { type ChosenGame, chooseGame } from "../session/choose-game.ts";
import { SOLVE_FLAGS } from "../session/command-flags.ts";
import type { Warner } from "../session/make-plan.ts";
import { prepareGame } from "../session/prepare-game.ts";

export interface SolvedGame extends BestLine {
  board: Record<string, unknown>;
}

async function boardsToSolve(given: Given, game: ChosenGame, assets: Assets, warner: Warner): Promise<BoardList> {
  const { boardsFile } = readSettings(SOLVE_FLAGS, given);
  const spelledOut = boardFromFlags(given, game);
  if (spelledOut !== undefined && boardsFile !== undefined)
    throw new InputError("give one board or --boards-file, not both");
  if (spelledOut !== undefined) return [spelledOut];
  if (boardsFile !== undefined) {
    const boards = await readBoardsFile(boardsFile, game, assets, given);
    warnOfUnusedFlags(boards, given, game, warner);
    return boards;
  }
  const fields = boardFields(game);
  const asksToGenerate = Object.keys(given).some((name) => name !== "game" && !fields.includes(name));
  if (!asksToGenerate && !game.boards.isPublic)
    throw new InputError(`give a board with ${fields.map(flagOf).join(" and ")}, or with --boards-file`);
  return Array.from({ length: game.deckSize() ?? 1 }, (_, index) => game.board(index + 1));
}

const AT_ONCE = 256;

/** Hands the solved games to `show` some at a time, for as long as it returns true. */
export function solveBoards(
  given: Given,
  warner: Warner,
  show: (solved: SolvedGame[], from: number, total: number) => Promise<boolean>,
): Promise<void> {
  return withAssets(async (assets) => {
    const game = await chooseGame(given, SOLVE_FLAGS, assets, warner);
    if (!game.solve)
      throw new InputError(
        `${game.name} has no solver${"regret" in game.options ? " without --regret" : "; compare its strategies with turneu run"}`,
      );
    const boards = await boardsToSolve(given, game, assets, warner);
    await prepareGame(game, boards, assets, warner);
    for (let from = 0; from < boards.length; from += AT_ONCE) {
      const solved = boards
        .slice(from, from + AT_ONCE)
        .map((board) => ({ board: game.boards.record(board), ...bestLine(game, board) }));
      if (!(await show(solved, from, boards.length))) return;
      await setImmediate();
    }
  });
}
