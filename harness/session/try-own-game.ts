import { tryGame, tryMoves } from "../../games/any/try-game.ts";
import type { Assets } from "../base/assets.ts";
import type { BoardList } from "../core/batch.ts";
import { boardIn } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import type { Plan } from "../core/plan.ts";
import { playAll } from "../execution/collect-games.ts";
import { using } from "../execution/executor.ts";
import { localExecutor } from "./choose-executor.ts";
import type { ChosenGame } from "./choose-game.ts";

const TRIAL_MS = 300;
const TRIAL_GAMES = 3;

/** Finds the mistakes of a user's game that would spoil a run, before anything is written. */
export async function tryOwnGame(
  game: ChosenGame,
  plan: Plan,
  fromFile: BoardList | undefined,
  assets: Assets,
): Promise<void> {
  if (!(plan.game.file || plan.game.isObject)) return;
  const boardAt = (number: number) =>
    fromFile ? boardIn(fromFile, (number - 1) % fromFile.length) : game.board(number);
  const deadline = now() + TRIAL_MS;
  tryGame(game, game, boardAt, () => now() < deadline);
  if (game.rules.moves) return;
  // Without a list of moves, only the entrants can supply some.
  const { length } = plan.entrants;
  const seatings = Array.from({ length: Math.min(length, TRIAL_GAMES) }, (_, first) =>
    Array.from({ length: game.players }, (_, seat) => (first + seat) % length),
  );
  const games = await using(localExecutor(plan, game, 1, assets), (executor) =>
    playAll(executor, game, { plan, boards: [boardAt(1)], seatings }),
  );
  for (const played of games) tryMoves(game, game, played);
}
