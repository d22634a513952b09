import { HarnessError } from "../base/errors.ts";
import { type Batch, type FaultRecord, ITEM } from "../core/batch.ts";
import { splitMoves } from "../core/move-log.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { tallyShape } from "../core/tally.ts";
import { gameColumns } from "../store/columns.ts";
import { splitRows } from "../store/csv-reader.ts";
import { dispatch } from "./dispatch.ts";
import type { Executor } from "./executor.ts";

/** A game seen from the side of the plan's first entrant. */
export interface PlayedGame {
  board: unknown;
  /** Its place among the boards asked for. */
  index: number;
  seating: number[];
  seat: number;
  score: number;
  /** Its score minus the opponent's, if there is one. */
  margin: number;
  regret: number;
  ms: number;
  /** Either player's. */
  fault?: FaultRecord;
  moves: string[];
  /** False if there were more moves than are recorded. */
  complete: boolean;
}

export type Trial = Pick<Batch, "seatings" | "fixedSeed" | "salt"> & { plan: Plan; boards: unknown[]; from?: number };

/** The first entrant against each other one from both seats, or alone. */
export function seatingsOfFirst(plan: Plan, game: OpenGame): number[][] {
  if (game.players === 1) return [[0]];
  return plan.entrants.slice(1).flatMap((_, i) => [
    [0, i + 1],
    [i + 1, 0],
  ]);
}

/** Plays given boards and yields the games one by one, in order, with no run folder. Too many timeouts end it. */
export async function* playEach(executor: Executor, game: OpenGame, trial: Trial): AsyncGenerator<PlayedGame> {
  const { plan, boards, seatings, from = 1 } = trial;
  const shape = tallyShape(plan.entrants.length, game);
  const movesAt = gameColumns(game).indexOf("moves");
  const whole = { ...trial, shape, meetings: [], from, to: from + boards.length, firstGame: 0, itemise: true };
  let number = 0;
  for await (const { games, items, faults, stalled } of dispatch(executor, whole)) {
    if (!items) throw new HarnessError("a batch came back without its games");
    let at = 0;
    for (const cells of splitRows([Buffer.from(games).toString()], plan.csv.delimiter)) {
      const index = Math.floor(number / seatings.length);
      const seating = seatings[number % seatings.length];
      const seat = seating.indexOf(0);
      const score = items[at + ITEM.score + seat];
      yield {
        ...{ board: boards[index], index, seating, seat, score },
        margin: seating.length === 2 ? score - items[at + ITEM.score + 1 - seat] : score,
        regret: items[at + ITEM.regret + seat],
        ms: items[at + ITEM.ms + seat],
        fault: faults[0]?.game === number ? faults.shift() : undefined,
        ...splitMoves(cells[movesAt]),
      };
      number++;
      at += ITEM.fields;
    }
    if (stalled !== undefined) return;
  }
}

export async function playAll(executor: Executor, game: OpenGame, trial: Trial): Promise<PlayedGame[]> {
  const games: PlayedGame[] = [];
  for await (const played of playEach(executor, game, trial)) games.push(played);
  return games;
}
