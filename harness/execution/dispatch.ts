import { type BatchResult, batchOf, type Work } from "../core/batch.ts";
import { MAX_GAMES } from "./batch-buffer.ts";
import type { Executor } from "./executor.ts";

/** How far the work may run ahead of a slow batch or a slow disk, as a multiple of the executor's concurrency. */
const LOOK_AHEAD = 4;
const MAX_GROWTH = 8;
/** No batch is cut smaller than this share of a usual one, since it would cost more to send than it saves. */
const LEAST_SHARE = 1 / 32;

/** How many games fill a batch. It is kept from one call of `dispatch` to the next. */
export interface Pace {
  games: number;
}

/** Some games of one work. */
interface Stretch {
  work: Work;
  from: number;
  to: number;
  isStarted?: boolean;
  result?: BatchResult;
}

/**
 * Plays works that follow on from each other, in batches sized by their measured cost, and yields the results in order.
 * Nothing new is started while the consumer is behind, which bounds memory. A result is good until the next is asked
 * for. If timeouts stop a batch, the rest of its work is dropped. Everything ends when `signal` aborts.
 */
export async function* dispatch(
  executor: Executor,
  works: Work[],
  signal?: AbortSignal,
  pace: Pace = { games: 0 },
): AsyncGenerator<{ result: BatchResult; work: Work }> {
  let stretches: Stretch[] = works
    .filter(({ from, to }) => from < to)
    .map((work) => ({ work, from: work.from, to: work.to }));
  const { grain, to: end, lineup } = works[works.length - 1];
  pace.games ||= grain;
  let running = 0;
  let hasEnded = false;
  let failure: { error: unknown } | undefined;
  let wake = () => {};

  /** Leaves the games from `at` on to a stretch of their own. */
  function split(stretch: Stretch, at: number): void {
    if (at >= stretch.to) return;
    stretches.splice(stretches.indexOf(stretch) + 1, 0, { work: stretch.work, from: at, to: stretch.to });
    stretch.to = at;
  }

  function finish(stretch: Stretch, result: BatchResult): void {
    if (!stretches.includes(stretch)) return;
    const fitting = ((result.to - result.from) * executor.batchMs) / result.busyMs;
    pace.games = Math.min(fitting || grain, MAX_GROWTH * pace.games, MAX_GAMES);
    stretch.result = result;
    if (result.stalled === undefined) split(stretch, result.to);
    else stretches = stretches.filter(({ work, from }) => work !== stretch.work || from <= stretch.from);
  }

  /** Batches get smaller towards the end, so that the workers finish together. */
  function endOfBatch(from: number): number {
    const evenShare = (end - from) / executor.concurrency;
    const wanted = Math.min(pace.games, Math.max(evenShare, pace.games * LEAST_SHARE));
    const unit = wanted >= lineup.games.length ? lineup.games.length : grain;
    return Math.max(unit * Math.floor((from + wanted) / unit), from + grain);
  }

  function startMore(): void {
    while (!hasEnded && !failure && running < executor.concurrency) {
      const index = stretches.findIndex(({ isStarted }) => !isStarted);
      if (index < 0 || index >= LOOK_AHEAD * executor.concurrency) return;
      const stretch = stretches[index];
      split(stretch, endOfBatch(stretch.from));
      stretch.isStarted = true;
      running++;
      executor
        .run(batchOf(stretch.work, stretch.from, stretch.to))
        .then((result) => finish(stretch, result))
        .catch((error: unknown) => {
          failure ??= { error };
        })
        .finally(() => {
          running--;
          startMore();
          wake();
        });
    }
  }

  const onAbort = () => wake();
  signal?.addEventListener("abort", onAbort);
  try {
    while (stretches.length > 0 && !signal?.aborted) {
      const { result, work } = stretches[0];
      if (result) {
        stretches.shift();
        startMore();
        yield { result, work };
        result.recycle?.();
      } else {
        if (failure) throw failure.error;
        startMore();
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    hasEnded = true;
    signal?.removeEventListener("abort", onAbort);
  }
}
