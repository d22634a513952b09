import { Clock } from "../core/clock.ts";
import { contestantsOf } from "../core/contestant.ts";
import { GameRecord, plainRecordOf } from "../core/game-record.ts";
import { seatContestants } from "../core/players.ts";
import { Referee } from "../core/referee.ts";
import { seedsOfBoard } from "../core/seeds.ts";
import { using } from "../execution/executor.ts";
import { Inline } from "../execution/inline.ts";
import { loadPlan } from "../session/make-plan.ts";
import type { SingleGameRequest } from "../session/requests/play.ts";
import { searchFirst } from "../session/search-first.ts";
import { type GameResult, gameResultOf } from "./game-result.ts";

/**
 * One game, refereed in this thread. With the same seed and bots, it is the game that a run plays on its first board.
 */
export async function playGame({ session, board, bots }: SingleGameRequest): Promise<GameResult> {
  const { game, assets, warnings } = session;
  await searchFirst(session, [board]);
  const plan = await loadPlan(session, bots);
  return using(new Inline(plan, game, assets, warnings.tellAgain), async ({ players }) => {
    const record = new GameRecord(game.players);
    record.board = board;
    record.perfectPlay = game.solve?.(board);
    record.moves.keepsAll = true;
    seatContestants(record, [...bots.keys()], contestantsOf(plan), seedsOfBoard(plan.seed, 1));
    players.takeSeats(record);
    await new Referee(game, new Clock(plan.limits), record).play();
    return gameResultOf(game, board, plainRecordOf(record));
  });
}
