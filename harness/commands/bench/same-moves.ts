// Two versions that make the same moves are equally strong. Seeing that takes far fewer games than a match does.

import { isDeepStrictEqual } from "node:util";
import type { BoardList } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { type Seats, upTo } from "../../core/lineup.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Entrant } from "../../core/plan.ts";
import { usualRankBy } from "../../core/ranking.ts";
import { using } from "../../execution/executor.ts";
import { type PlayedGame, playEach } from "../../execution/trial.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { planOf, type RulesSession } from "../../session/session.ts";
import { countdown } from "./countdown.ts";

/**
 * To lose 20 Elo, a version must play differently on at least 2.9% of the boards, or on 0.66% if a mean counts. With
 * this many boards, such a difference goes unseen less than twice in a hundred times.
 */
const BOARDS_BY_WINS = 140;
const BOARDS_BY_MEAN = 600;
/** Quick bots play on for this long, up to this many boards. */
const SPARE_MS = 1500;
const MOST_BOARDS = 3000;

/**
 * Lists the games of one board. The plan has one entrant for each seat with the new version's code, then as many with
 * the old version's, and then the opponents. Each game of the new version is followed by the same game of the old. If
 * the two agree in every seat, a match between them would be that same game.
 */
function twinGames(players: number, opponents: number): Seats[] {
  const seats = upTo(players);
  const games =
    opponents === 0
      ? [seats]
      : upTo(opponents).flatMap((opponent) =>
          seats.map((own) => seats.map((seat) => (seat === own ? seat : 2 * players + opponent))),
        );
  return games.flatMap((game) => [game, game.map((entrant) => (entrant < players ? entrant + players : entrant))]);
}

function wentAlike(one: PlayedGame, other: PlayedGame): boolean {
  return one.fault?.reason === other.fault?.reason && isDeepStrictEqual(one.moves, other.moves);
}

export interface Rivals {
  now: Entrant;
  old: Entrant;
  /** Both versions would play these in a match. Mostly there are none, and the two play each other. */
  opponents: Entrant[];
  boards: BoardList | undefined;
}

/**
 * Counts the boards on which the two make the same moves. Returns undefined if they differ, or if time runs out first.
 */
export async function boardsWithSameMoves(
  { now, old, opponents, boards }: Rivals,
  session: RulesSession,
  hasTime: () => boolean,
  onBoards: (boards: number) => void,
): Promise<number | undefined> {
  const { game } = session;
  const seats = upTo(game.players);
  const plan = planOf(session, [...seats.map(() => now), ...seats.map(() => old), ...opponents]);
  const names = [...seats, ...seats].map((seat) => `seat ${seat}`);
  const games = twinGames(game.players, opponents.length);
  const needed = usualRankBy(game) === "wins" ? BOARDS_BY_WINS : BOARDS_BY_MEAN;
  const trial = {
    plan,
    contestants: contestantsOf(plan, names),
    games,
    boards: (boards ?? generatedBoards(game)).slice(0, MOST_BOARDS),
  };
  const hasSpareTime = countdown(SPARE_MS);
  // Each game of the new version waits here for the same game of the old.
  let ofNewVersion: PlayedGame | undefined;
  let differs = false;
  let done = 0;
  await using(threadDriver(session, session.workers), (driver) =>
    playEach(driver, game, trial, (played) => {
      if (ofNewVersion === undefined) {
        ofNewVersion = played;
        return hasTime() ? undefined : "stop";
      }
      if (!wentAlike(ofNewVersion, played)) differs = true;
      ofNewVersion = undefined;
      const endsBoard = played.seated === games.at(-1);
      if (endsBoard) {
        done++;
        onBoards(done);
      }
      const hasSeenEnough = done >= needed && !hasSpareTime();
      return differs || hasSeenEnough || !hasTime() ? "stop" : undefined;
    }),
  );
  return differs || done < needed ? undefined : done;
}
