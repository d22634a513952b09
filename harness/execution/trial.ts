// Plays a few given boards for their games themselves, with no tally and no folder.

import type { Seat } from "../../games/game.ts";
import type { Seed } from "../../games/random.ts";
import { boardList, type Wanted, workOnBoards } from "../core/batch.ts";
import type { Contestant } from "../core/contestant.ts";
import type { Deals } from "../core/deals.ts";
import type { FaultRecord, PlainRecord, SeatRecord } from "../core/game-record.ts";
import { amongOthers, type Seats } from "../core/lineup.ts";
import type { GameFacts } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import type { Transcript } from "../core/review.ts";
import { bestOther } from "../core/scoresheet.ts";
import type { Driver } from "./driver.ts";

/** A game seen from the side of the first contestant. */
export interface PlayedGame extends Transcript, Pick<SeatRecord, "seed" | "score" | "regret" | "ms"> {
  /** Its board's place among those of the trial. */
  index: number;
  seated: Seats;
  seat: Seat;
  /** The scores of all seats. */
  scores: number[];
  /** Its score minus the best other seat's, if there is one. */
  margin: number;
  /** The fault of any player. */
  fault?: FaultRecord;
  moves: string[];
}

export interface Trial {
  plan: Plan;
  /** The games to play on each board. */
  games: Seats[];
  boards: unknown[];
  /** The players' seeds go by a board's number, which for the first board is one more than this. */
  boardsBefore?: number;
  fixedSeed?: Seed;
  contestants?: Contestant[];
  deals?: Deals;
  records?: Wanted["records"];
}

/** The first entrant plays each other one from every seat, or plays alone. */
export function gamesOfFirst(plan: Plan, { seating, players }: GameFacts): Seats[] {
  if (seating.kind === "solo") return [[0]];
  return plan.entrants.slice(1).flatMap((_, i) => amongOthers(0, [i + 1], players));
}

function playedGameOf(record: PlainRecord, { games, boards, boardsBefore = 0 }: Trial): PlayedGame {
  const { number, boardNumber, chanceSeed, seats, moves, fault } = record;
  const index = boardNumber - boardsBefore - 1;
  const seated = games[(number - 1) % games.length];
  const seat = Math.max(seated.indexOf(0), 0);
  const scores = seats.map(({ score }) => score);
  const margin = scores[seat] - bestOther(scores, seat);
  return { ...seats[seat], board: boards[index], chanceSeed, index, seated, seat, scores, margin, fault, moves };
}

/** Hands each game to `visit`, in order, until that says "stop". Too many timeouts end the trial too. */
export async function playEach(
  driver: Driver,
  game: GameFacts,
  trial: Trial,
  visit: (played: PlayedGame) => "stop" | undefined,
): Promise<void> {
  const { plan, games, boards, boardsBefore = 0, fixedSeed, contestants, deals, records = "moves" } = trial;
  const work = workOnBoards(game, {
    plan,
    contestants,
    lineup: { games },
    boards: boardList(boardsBefore + boards.length, (index) => boards[index - boardsBefore]),
    boardsBefore,
    boardCount: boards.length,
    fixedSeed,
    deals,
    wanted: { records },
  });
  const works = [{ ...work, grain: 1 }];
  let isStopped = false;
  await driver.play({
    nextWork: () => works.splice(0),
    take(result) {
      isStopped = result.records.some((record) => visit(playedGameOf(record, trial)) === "stop");
    },
    hasEnough: () => isStopped,
    outlivesTimeouts: true,
    isTrial: true,
  });
}

export async function playAll(driver: Driver, game: GameFacts, trial: Trial): Promise<PlayedGame[]> {
  const games: PlayedGame[] = [];
  await playEach(driver, game, trial, (played) => void games.push(played));
  return games;
}
