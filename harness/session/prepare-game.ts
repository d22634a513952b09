import { tryGame, tryMoves } from "../../games/any/try-game.ts";
import { BrokenGame } from "../../games/input-error.ts";
import type { Assets } from "../base/assets.ts";
import type { BoardList } from "../core/batch.ts";
import { boardIn } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import { SAMPLE_BOARDS } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { playAll } from "../execution/collect-games.ts";
import { using } from "../execution/executor.ts";
import { bandsFor } from "../statistics/bands.ts";
import { gameColumns } from "../store/columns.ts";
import { useBands } from "../store/load-game.ts";
import { localExecutor } from "./choose-executor.ts";
import type { ChosenGame } from "./choose-game.ts";
import type { Warner } from "./make-plan.ts";
import { searchFirst } from "./search-first.ts";

const TRIAL_MS = 300;
const TRIAL_GAMES = 3;

const isOwn = ({ plan }: ChosenGame) => plan.file !== undefined || plan.isObject === true;

function chooseBands(game: ChosenGame, boards: BoardList): void {
  const open = Object.entries(game.boards.traits).filter(([, { isOpenEnded }]) => isOpenEnded);
  if (open.length === 0) return;
  const columns = gameColumns(game);
  const taken = columns.find((name, i) => columns.indexOf(name) < i);
  if (taken)
    throw new BrokenGame(
      `the game ${game.name}: the trait ${taken} needs another name, since games.csv has such a column`,
    );
  const sample = Array.from({ length: Math.min(SAMPLE_BOARDS, boards.length) }, (_, index) =>
    unlessEndless(game.name, game.patienceMs, () => {
      const board = boardIn(boards, index);
      return open.map(([, { of }]) => of(board));
    }),
  );
  game.plan.bands = Object.fromEntries(open.map(([name], i) => [name, bandsFor(sample.map((values) => values[i]))]));
  useBands(game, game.plan);
}

/** Finds the mistakes of a user's game that would spoil a run, and solves what must be solved, before anything is written. */
export async function prepareGame(game: ChosenGame, boards: BoardList, assets: Assets, warner: Warner): Promise<void> {
  const deadline = now() + TRIAL_MS;
  const boardAt = (number: number) => boardIn(boards, (number - 1) % boards.length);
  if (isOwn(game))
    unlessEndless(game.name, game.patienceMs, () => tryGame(game, game, boardAt, () => now() < deadline));
  chooseBands(game, boards);
  await searchFirst(game, boards, assets, warner);
}

/** The same for a user's game that does not list its moves, so that only the entrants can supply some. */
async function tryWithEntrants(game: ChosenGame, plan: Plan, boards: BoardList, assets: Assets): Promise<void> {
  if (!isOwn(game) || game.rules.moves) return;
  const { length } = plan.entrants;
  const seatings = Array.from({ length: Math.min(length, TRIAL_GAMES) }, (_, first) =>
    Array.from({ length: game.players }, (_, seat) => (first + seat) % length),
  );
  const games = await using(localExecutor(plan, game, 1, assets), (executor) =>
    playAll(executor, game, { plan, boards: boards.slice(0, 1), seatings }),
  );
  for (const played of games) tryMoves(game, game, played);
}

/** All of that, for a plan. */
export async function prepareFor(
  game: ChosenGame,
  plan: Plan,
  boards: BoardList,
  assets: Assets,
  warner: Warner,
): Promise<void> {
  await prepareGame(game, boards, assets, warner);
  await tryWithEntrants(game, plan, boards, assets);
}
