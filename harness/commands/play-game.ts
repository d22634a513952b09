import type { BoardRecord } from "../../games/game.ts";
import { InputError, within } from "../../games/input-error.ts";
import { copyOf } from "../../games/plain-data.ts";
import { withAssets } from "../base/assets.ts";
import { counted } from "../base/figures.ts";
import type { Given } from "../base/settings.ts";
import { Clock } from "../core/clock.ts";
import { contestantsOf, seedOfBoard } from "../core/contestant.ts";
import { GameRecord, plainRecordOf } from "../core/game-record.ts";
import type { OpenGame } from "../core/open-game.ts";
import { Referee } from "../core/referee.ts";
import { using } from "../execution/executor.ts";
import { Inline } from "../execution/inline.ts";
import { chooseGame } from "../session/choose-game.ts";
import { GAME_FLAGS, LIMIT_FLAGS } from "../session/flags.ts";
import type { Warner } from "../session/make-plan.ts";
import { loadPlan, parseSpecs, readLimits } from "../session/make-plan.ts";
import { searchFirst } from "../session/search-first.ts";
import type { GameResult } from "./game-result.ts";
import { gameResultOf } from "./game-result.ts";

const FLAGS = { ...GAME_FLAGS, ...LIMIT_FLAGS };

function readBoard(board: unknown, { boards }: OpenGame): unknown {
  if (boards.isPublic) return copyOf(board);
  if (typeof board !== "object" || board === null)
    throw new InputError("board: it must be an object with the fields of boards.csv");
  return within("board", () => boards.read(board as BoardRecord));
}

/** One game, refereed in this thread. With the same seed and bots, it is the game that a run plays on its first board. */
export function playGame({ bots, board: asked, onWarning, ...given }: Given & Warner): Promise<GameResult> {
  return withAssets(async (assets) => {
    const game = await chooseGame(given, FLAGS, assets, { onWarning });
    const specs = parseSpecs(bots);
    if (specs.length !== game.players) {
      throw new InputError(`${game.name} takes ${counted(game.players, "bot")}, and bots has ${specs.length}`);
    }
    const board = asked === undefined ? game.board(1) : readBoard(asked, game);
    await searchFirst(game, [board], assets, { onWarning });
    const plan = await loadPlan(game, specs, given, readLimits(given, game, 0), assets, { onWarning });
    return using(new Inline(plan, game, assets, onWarning), async ({ players }) => {
      const record = new GameRecord(game.players);
      record.board = board;
      record.perfectPlay = game.solve?.(board);
      record.moves.keepsAll = true;
      players.seat(record, [...specs.keys()], contestantsOf(plan), seedOfBoard(plan.seed, 1));
      await new Referee(game, new Clock(plan.limits), record).play();
      return gameResultOf(game, board, plainRecordOf(record));
    });
  });
}
