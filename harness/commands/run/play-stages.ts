import { quoted } from "../../../games/input-error.ts";
import type { Work } from "../../core/batch.ts";
import { type BatchResult, part } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import type { PlainRecord } from "../../core/game-record.ts";
import { itemSize } from "../../core/meeting.ts";
import { followStreaks } from "../../core/streaks.ts";
import { tallyShape } from "../../core/tally.ts";
import { dispatch } from "../../execution/dispatch.ts";
import type { Executor } from "../../execution/executor.ts";
import type { Warner } from "../../session/make-plan.ts";
import type { SequentialTest, TestState } from "../../statistics/sequential.ts";
import type { Run } from "../../store/progress.ts";
import { addToProgress, boardOf } from "../../store/progress.ts";
import { unkeptName } from "../../store/referee-rows.ts";
import type { RunWriter } from "../../store/run-writer.ts";
import type { TournamentGame } from "../game-result.ts";
import { gameResultOf } from "../game-result.ts";
import { PairTotals, pairReader } from "./pair-totals.ts";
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

/** The game after the pair that decides the test, feeding the pairs in board order. */
function stoppingPoint(run: Run, test: SequentialTest, { from, to, items }: BatchResult): number {
  const totals = new PairTotals(run.progress.stages[0], run.game.players);
  const { games, read } = pairReader(run);
  for (let game = from; items && game < to; game += games) {
    totals.add(read(items, (game - from) * itemSize(run.game.players)));
    if (totals.state(test, run.manifest.schedule.rankBy).accepted) return game + games;
  }
  return to;
}

function tournamentGameOf(run: Run, record: PlainRecord): TournamentGame {
  const { number, boardNumber, seats } = record;
  return {
    game: number,
    boardNumber,
    players: seats.map(({ contestant }) => run.manifest.plan.entrants[contestant].label),
    ...gameResultOf(run.game, boardOf(run, boardNumber), record),
  };
}

/** Plays what remains of a run, unless it is interrupted. Returns the entrant whose timeouts stopped it, if any. */
export async function playStages(
  run: Run,
  executor: Executor,
  writer: RunWriter | undefined,
  hooks: Hooks,
): Promise<number | undefined> {
  const { plan, schedule } = run.manifest;
  const { test } = schedule;
  const streaks = plan.entrants.map(() => 0);
  const warnedOf = new Set<number | "columns">();
  const warnOnce = (about: number | "columns", text: string) =>
    warnedOf.size < warnedOf.add(about).size && hooks.onWarning?.(text);
  const report = () =>
    hooks.onProgress?.({ games: run.progress.games, plannedGames: plannedGames(run), test: testStateOf(run) });
  report();
  for (let stage = nextStage(run); stage && !hooks.signal?.aborted; stage = nextStage(run)) {
    const { index: _, gamesDone, ...lineup } = stage;
    const whole: Work = {
      plan,
      contestants: contestantsOf(plan).map((contestant, i, all) =>
        // The two who are compared at tables meet the same random numbers in the others.
        lineup.comparesBy && i === 0 ? { ...contestant, seedKey: all[1].seedKey } : contestant,
      ),
      rows: writer !== undefined,
      collect: hooks.onGame ? "moves" : run.game.reported && "figures",
      shape: tallyShape(plan.entrants.length, run.game),
      ...lineup,
      from: gamesDone,
      to: schedule.boards * lineup.seatings.length,
      grain: test ? pairReader(run).games : run.game.players,
      firstGame: run.progress.games + 1,
      boards: run.boards,
      itemise: test !== undefined,
    };
    for await (let result of dispatch(executor, whole, hooks.signal)) {
      const { from, to } = result;
      // A tally cannot be cut, so the batch in which a test ends is played again up to the deciding pair.
      const end = test && result.stalled === undefined ? stoppingPoint(run, test, result) : to;
      if (end < to) result = await executor.run(part(whole, from, end));
      if (result.stalled !== undefined) return result.stalled;

      const count = () => addToProgress(run, result, stage);
      if (writer) writer.append(result, count, stage.index === 0);
      else count();
      for (const [entrant, text] of result.warnings) warnOnce(entrant, text);
      const unkept = writer && unkeptName(run, result.records);
      if (unkept)
        warnOnce(
          "columns",
          `the referee reports ${quoted(unkept)}, which is not kept, since it did not in the first games`,
        );
      for (const record of hooks.onGame ? result.records : []) hooks.onGame?.(tournamentGameOf(run, record));
      report();
      const stalled = followStreaks(streaks, result.streaks, plan.limits.maxTimeouts);
      if (stalled !== undefined) return stalled;
      if (end < to || testStateOf(run)?.accepted) break;
    }
  }
  return undefined;
}
