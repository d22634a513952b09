import { type Batch, type BatchResult, part } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import type { PlainRecord } from "../../core/game-record.ts";
import { ITEM, Meeting } from "../../core/meeting.ts";
import { followStreaks } from "../../core/streaks.ts";
import { tallyShape } from "../../core/tally.ts";
import { dispatch } from "../../execution/dispatch.ts";
import type { Executor } from "../../execution/executor.ts";
import type { Warner } from "../../session/make-plan.ts";
import type { SequentialTest, TestState } from "../../statistics/sequential.ts";
import type { Run } from "../../store/progress.ts";
import { addToProgress } from "../../store/progress.ts";
import type { RunWriter } from "../../store/run-writer.ts";
import type { TournamentGame } from "../game-result.ts";
import { gameResultOf } from "../game-result.ts";
import { PairTotals } from "./pair-totals.ts";
import { nextStage, plannedGames, testStateOf } from "./stages.ts";

export interface RunProgress {
  games: number;
  /** At most, for a comparison. */
  plannedGames: number;
  test?: TestState;
}

export interface Hooks extends Warner {
  /** Aborting it ends the run early, in a state that can be resumed. */
  signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
  /** Gets each game of this call, in order. */
  onGame?(game: TournamentGame): void;
}

export interface LiveRun extends Run {
  /** From a boards file. */
  boards?: unknown[];
}

/** The board after the pair that decides the test, feeding the pairs in board order. */
function stoppingPoint(run: Run, test: SequentialTest, { from, to, items }: BatchResult): number {
  const totals = new PairTotals(run.progress.stages[0]);
  const meeting = new Meeting(run.game.players, run.game.measure.best);
  for (let board = from, at = 0; items && board < to; board++, at += 2 * ITEM.fields) {
    totals.add(meeting.read(items, at, at + ITEM.fields));
    if (totals.state(test, run.manifest.schedule.rankBy).accepted) return board + 1;
  }
  return to;
}

function tournamentGameOf({ game, manifest, boards }: LiveRun, record: PlainRecord): TournamentGame {
  const { number, boardNumber, seats } = record;
  return {
    game: number,
    boardNumber,
    players: seats.map(({ contestant }) => manifest.plan.entrants[contestant].label),
    ...gameResultOf(game, boards ? boards[boardNumber - 1] : game.board(boardNumber), record),
  };
}

/** Plays what remains of a run, unless it is interrupted. Returns the entrant whose timeouts stopped it, if any. */
export async function playStages(
  run: LiveRun,
  executor: Executor,
  writer: RunWriter | undefined,
  hooks: Hooks,
): Promise<number | undefined> {
  const { plan, schedule } = run.manifest;
  const { test } = schedule;
  const streaks = plan.entrants.map(() => 0);
  const report = () =>
    hooks.onProgress?.({ games: run.progress.games, plannedGames: plannedGames(run), test: testStateOf(run) });
  report();
  for (let stage = nextStage(run); stage && !hooks.signal?.aborted; stage = nextStage(run)) {
    const { seatings, meetings, boardsDone } = stage;
    const whole: Batch = {
      plan,
      contestants: contestantsOf(plan),
      rows: writer !== undefined,
      collect: hooks.onGame && "moves",
      shape: tallyShape(plan.entrants.length, run.game),
      seatings,
      meetings,
      from: boardsDone + 1,
      to: schedule.boards + 1,
      firstGame: run.progress.games + 1,
      boards: run.boards?.slice(boardsDone, schedule.boards),
      itemise: test !== undefined,
    };
    for await (let result of dispatch(executor, whole, hooks.signal)) {
      const { from, to } = result;
      // A tally cannot be cut, so the batch in which a test ends is played again up to the deciding pair.
      const end = test && result.stalled === undefined ? stoppingPoint(run, test, result) : to;
      if (end < to) result = await executor.run(part(whole, from, end));
      if (result.stalled !== undefined) return result.stalled;
      const games = (result.to - from) * seatings.length;
      if (writer) writer.append(result, stage.index, games);
      else addToProgress(run, result, stage.index, games);
      for (const record of result.records) hooks.onGame?.(tournamentGameOf(run, record));
      report();
      const stalled = followStreaks(streaks, result.streaks, plan.limits.maxTimeouts);
      if (stalled !== undefined) return stalled;
      if (end < to || testStateOf(run)?.accepted) break;
    }
  }
  return undefined;
}
