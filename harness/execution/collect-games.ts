import type { Seat } from "../../games/game.ts";
import type { Batch } from "../core/batch.ts";
import type { Contestant } from "../core/contestant.ts";
import { contestantsOf } from "../core/contestant.ts";
import type { FaultRecord, SeatRecord } from "../core/game-record.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Transcript } from "../core/review.ts";
import { bestOther } from "../core/table.ts";
import { amongOthers } from "../core/table-schedule.ts";
import { tallyShape } from "../core/tally.ts";
import { dispatch } from "./dispatch.ts";
import type { Executor } from "./executor.ts";

/** A game seen from the side of the plan's first entrant. */
export interface PlayedGame extends Transcript, Pick<SeatRecord, "seed" | "score" | "regret" | "ms"> {
  /** Its place among the boards asked for. */
  index: number;
  seating: number[];
  seat: Seat;
  /** Its score minus the best other seat's, if there is one. */
  margin: number;
  /** Either player's. */
  fault?: FaultRecord;
  moves: string[];
}

export interface Trial extends Pick<Batch, "plan" | "seatings" | "fixedSeed" | "collect"> {
  boards: unknown[];
  from?: number;
  contestants?: Contestant[];
}

/** The first entrant against each other one from every seat, or alone. */
export function seatingsOfFirst(plan: Plan, game: OpenGame): number[][] {
  if (game.players === 1) return [[0]];
  return plan.entrants.slice(1).flatMap((_, i) => amongOthers(0, [i + 1], game.players));
}

/** Plays given boards and yields the games one by one, in order, with no run folder. Too many timeouts end it. */
export async function* playEach(executor: Executor, game: OpenGame, trial: Trial): AsyncGenerator<PlayedGame> {
  const { plan, boards, seatings, from = 1, collect = "moves", contestants = contestantsOf(plan) } = trial;
  const shape = tallyShape(contestants.length, game);
  const [first, end] = [from - 1, from - 1 + boards.length].map((board) => board * seatings.length);
  const slice = (one: number, other: number) => boards.slice(one + 1 - from, other + 1 - from);
  const range = { from: first, to: end, grain: 1, firstGame: 0, boards: { slice } };
  const whole = { ...trial, ...range, contestants, shape, meetings: [], rows: false, collect };
  for await (const { records, stalled } of dispatch(executor, whole)) {
    for (const { number, boardNumber, chanceSeed, seats, moves, fault } of records) {
      const index = boardNumber - from;
      const seating = seatings[number % seatings.length];
      const seat = Math.max(seating.indexOf(0), 0);
      const margin =
        seats[seat].score -
        bestOther(
          seats.map(({ score }) => score),
          seat,
        );
      yield { ...seats[seat], board: boards[index], chanceSeed, index, seating, seat, margin, fault, moves };
    }
    if (stalled !== undefined) return;
  }
}

export async function playAll(executor: Executor, game: OpenGame, trial: Trial): Promise<PlayedGame[]> {
  const games: PlayedGame[] = [];
  for await (const played of playEach(executor, game, trial)) games.push(played);
  return games;
}
