import { tryGame, tryMoves } from "../../games/try-game.ts";
import type { Assets } from "../base/assets.ts";
import type { BoardList } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import type { Plan } from "../core/plan.ts";
import { playAll } from "../execution/collect-games.ts";
import { using } from "../execution/executor.ts";
import { hasObjects } from "../execution/inline.ts";
import { Pool } from "../execution/pool.ts";
import type { ChosenGame } from "./choose-game.ts";

const TRIAL_MS = 300;

/** Finds the mistakes of a user's game that would spoil a run, before anything is written. */
export async function tryOwnGame(
  game: ChosenGame,
  plan: Plan,
  fromFile: BoardList | undefined,
  assets: Assets,
): Promise<void> {
  if (!(plan.game.file || plan.game.isObject)) return;
  const boardAt = (number: number) =>
    fromFile
      ? fromFile.slice((number - 1) % fromFile.length, ((number - 1) % fromFile.length) + 1)[0]
      : game.board(number);
  const deadline = now() + TRIAL_MS;
  tryGame(game, game, boardAt, () => now() < deadline);
  // Without a list of moves, only the entrants can supply some. An object would remember such a game, and is spared it.
  if (game.rules.moves || hasObjects(plan)) return;
  const seatings = [Array.from({ length: game.players }, (_, seat) => seat % plan.entrants.length)];
  const games = await using(new Pool(1, assets), (pool) =>
    playAll(pool, game, { plan, boards: [boardAt(1)], seatings }),
  );
  for (const { board, moves } of games) tryMoves(game, game, board, moves);
}
