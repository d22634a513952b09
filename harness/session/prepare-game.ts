// Finds the mistakes of a user's game that would spoil a run, and solves what must be solved, before anything is written.

import { type JsonReader, sentAsJson } from "../../games/any/sent-as-json.ts";
import { tryGame, tryMoves } from "../../games/any/try-game.ts";
import { BrokenGame } from "../../games/input-error.ts";
import { requireMemoryLimit } from "../base/resource-limits.ts";
import { type BoardList, boardIn } from "../core/batch.ts";
import { now } from "../core/clock.ts";
import { unlessEndless } from "../core/endless-game.ts";
import { upTo } from "../core/lineup.ts";
import { SAMPLE_BOARDS } from "../core/open-game.ts";
import { type Entrant, type Plan, startUpMs } from "../core/plan.ts";
import { NO_DATA_NAMES } from "../core/reported-data.ts";
import { using } from "../execution/executor.ts";
import { playAll } from "../execution/trial.ts";
import { bandsFor } from "../statistics/bands.ts";
import { gameColumns } from "../store/columns.ts";
import { useBands } from "../store/load-game.ts";
import { localDriver } from "./choose-driver.ts";
import { searchFirst } from "./search-first.ts";
import type { Session } from "./session.ts";

const TRIAL_MS = 300;
const TRIAL_GAMES = 3;

const isUsers = ({ gamePlan }: Session) => gamePlan.file !== undefined || gamePlan.isObject === true;

function chooseBands({ game, gamePlan, limits }: Session, boards: BoardList): void {
  const open = Object.entries(game.boards.traits).filter(([, { isOpenEnded }]) => isOpenEnded);
  if (open.length === 0) return;
  const columns = gameColumns(game, NO_DATA_NAMES);
  const taken = columns.find((name, i) => columns.indexOf(name) < i);
  if (taken) {
    throw new BrokenGame(
      `the game ${game.name}: the trait ${taken} needs another name, since games.csv has such a column`,
    );
  }
  const sample = upTo(Math.min(SAMPLE_BOARDS, boards.length)).map((index) =>
    unlessEndless(game.name, startUpMs(limits), () => {
      const board = boardIn(boards, index);
      return open.map(([, { of }]) => of(board));
    }),
  );
  gamePlan.bands = Object.fromEntries(open.map(([name], i) => [name, bandsFor(sample.map((values) => values[i]))]));
  useBands(game, gamePlan);
}

function jsonReaderAmong({ limits }: Session, entrants: readonly Entrant[]): JsonReader | undefined {
  if (limits.isolate && entrants.some(({ source }) => source.kind === "module")) return "isolated module";
  return entrants.some(({ source }) => source.kind === "program") ? "program" : undefined;
}

/** Plays a few random games of a user's game, and checks that these entrants can be sent what they are shown. */
export function tryUsersGame(session: Session, boards: BoardList, entrants: readonly Entrant[]): void {
  const { game, limits } = session;
  if (game.kind !== "rules" || !isUsers(session)) return;
  const reader = jsonReaderAmong(session, entrants);
  const parts = reader ? sentAsJson(game.name, game, reader) : game;
  const deadline = now() + TRIAL_MS;
  const boardAt = (number: number) => boardIn(boards, (number - 1) % boards.length);
  unlessEndless(game.name, startUpMs(limits), () => tryGame(game.definition, parts, boardAt, () => now() < deadline));
}

function refuseLowestAmongSeveral({ game }: Session): void {
  if (game.measure.asksForLowest) {
    throw new BrokenGame(
      `the game ${game.name}: best: "lowest" is for one player, and among ${game.players} the highest score would win; ` +
        "leave it out, and let score() return the negative",
    );
  }
}

async function prepare(session: Session, boards: BoardList, entrants: readonly Entrant[]): Promise<void> {
  const { game, limits } = session;
  if (limits.memoryBytes && game.kind === "referee-program") requireMemoryLimit({ dataBytes: limits.memoryBytes });
  tryUsersGame(session, boards, entrants);
  chooseBands(session, boards);
  await searchFirst(session, boards);
}

export async function prepareGame(session: Session, boards: BoardList): Promise<void> {
  refuseLowestAmongSeveral(session);
  await prepare(session, boards, []);
}

/** Prepares the game for a new plan, whose entrants take part in the checks. */
export async function prepareFor(session: Session, plan: Plan, boards: BoardList): Promise<void> {
  refuseLowestAmongSeveral(session);
  await prepareToGoOn(session, plan, boards);
}

/**
 * Prepares the game for a plan without checking its `best`, which an earlier release may have accepted for work that
 * has begun. A user's game that does not list its moves is tried with moves that the entrants supply.
 */
export async function prepareToGoOn(session: Session, plan: Plan, boards: BoardList): Promise<void> {
  await prepare(session, boards, plan.entrants);
  const { game } = session;
  if (game.kind !== "rules" || !isUsers(session) || game.rules.moves) return;
  const { length } = plan.entrants;
  const games = upTo(Math.min(length, TRIAL_GAMES)).map((first) =>
    upTo(game.players).map((seat) => (first + seat) % length),
  );
  const trial = { plan, boards: boards.slice(0, 1), games };
  const played = await using(localDriver(session, plan, 1), (driver) => playAll(driver, game, trial));
  for (const transcript of played) tryMoves(game.definition, game, transcript);
}
