import { InputError } from "../../games/input-error.ts";
import { withAssets } from "../base/assets.ts";
import { flagOf, type Given, readSettings } from "../base/settings.ts";
import { boardFields } from "../core/open-game.ts";
import { bestLine } from "../core/review.ts";
import { boardFromFlags, readBoardsFile } from "../session/choose-boards.ts";
import { type ChosenGame, chooseGame } from "../session/choose-game.ts";
import { SOLVE_FLAGS } from "../session/flags.ts";

export interface SolvedGame {
  board: Record<string, unknown>;
  value: number;
  /** Each player's score after the best line. */
  totals: number[];
  line: string[];
}

async function boardsToSolve(given: Given, game: ChosenGame): Promise<unknown[]> {
  const { boardsFile } = readSettings(SOLVE_FLAGS, given);
  const spelledOut = boardFromFlags(given, game);
  if (spelledOut !== undefined && boardsFile !== undefined)
    throw new InputError("give one board or --boards-file, not both");
  if (spelledOut !== undefined) return [spelledOut];
  if (boardsFile !== undefined) return readBoardsFile(boardsFile, game);
  const fields = boardFields(game);
  const asksToGenerate = Object.keys(given).some((name) => name !== "game" && !fields.includes(name));
  if (!asksToGenerate && !game.plan.file)
    throw new InputError(`give a board with ${fields.map(flagOf).join(" and ")}, or with --boards-file`);
  return Array.from({ length: game.deckSize() ?? 1 }, (_, index) => game.board(index + 1));
}

export function solveBoards(given: Given): Promise<SolvedGame[]> {
  return withAssets(async (assets) => {
    const game = await chooseGame(given, SOLVE_FLAGS, assets);
    if (!game.solve) throw new InputError(`${game.name} has no solver; compare its strategies with turneu run`);
    const boards = await boardsToSolve(given, game);
    return boards.map((board) => ({ board: game.boards.record(board), ...bestLine(game, board) }));
  });
}
