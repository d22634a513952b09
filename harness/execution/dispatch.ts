import type { Work } from "../core/batch.ts";
import { type BatchResult, part } from "../core/batch.ts";
import { MAX_GAMES } from "./batch-buffer.ts";
import type { Executor } from "./executor.ts";

/** How far the work may run ahead of a slow batch or a slow disk, as a multiple of the executor's concurrency. */
const LOOK_AHEAD = 4;
const MAX_GROWTH = 8;
/** Of a usual batch. A smaller one costs more to send than it saves. */
const LEAST_SHARE = 1 / 32;

interface Stretch {
  work: Work;
  from: number;
  to: number;
  started?: boolean;
  result?: BatchResult;
}

/**
 * Plays all of `whole` in batches sized by their measured cost, and yields the results in order. Nothing new
 * is started while the consumer is behind, which bounds memory; a result is good until the next is asked for. It ends early when `signal` aborts.
 * Several works must follow on from each other. `pace` keeps the size of a batch from call to call.
 */
export async function* dispatch(
  executor: Executor,
  whole: Work | Work[],
  signal?: AbortSignal,
  pace = { games: 0 },
): AsyncGenerator<BatchResult> {
  const works = [whole].flat();
  const stretches: Stretch[] = works
    .filter(({ from, to }) => from < to)
    .map((work) => ({ work, from: work.from, to: work.to }));
  const { grain, to: end, seatings } = works[works.length - 1];
  pace.games ||= grain;
  let running = 0;
  let ended = false;
  let failure: { error: unknown } | undefined;
  let wake = () => {};

  function finish(stretch: Stretch, result: BatchResult): void {
    const played = result.to - result.from;
    pace.games = Math.min((played * executor.batchMs) / result.busyMs || grain, MAX_GROWTH * pace.games, MAX_GAMES);
    if (result.to < stretch.to)
      stretches.splice(stretches.indexOf(stretch) + 1, 0, { work: stretch.work, from: result.to, to: stretch.to });
    stretch.result = result;
  }

  function startMore(): void {
    while (!ended && !failure && running < executor.concurrency) {
      const index = stretches.findIndex(({ started }) => !started);
      if (index < 0 || index >= LOOK_AHEAD * executor.concurrency) return;
      const stretch = stretches[index];
      // Smaller batches towards the end, so that the workers finish together.
      const wanted = Math.min(
        pace.games,
        Math.max((end - stretch.from) / executor.concurrency, pace.games * LEAST_SHARE),
      );
      const unit = wanted >= seatings.length ? seatings.length : grain;
      const to = Math.max(unit * Math.floor((stretch.from + wanted) / unit), stretch.from + grain);
      if (to < stretch.to) stretches.splice(index + 1, 0, { work: stretch.work, from: to, to: stretch.to });
      stretch.to = Math.min(to, stretch.to);
      stretch.started = true;
      running++;
      executor
        .run(part(stretch.work, stretch.from, stretch.to))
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
      const { result } = stretches[0];
      if (result) stretches.shift();
      else if (failure) throw failure.error;
      startMore();
      if (result) yield result;
      else await new Promise<void>((resolve) => (wake = resolve));
      result?.recycle?.();
    }
  } finally {
    ended = true;
    signal?.removeEventListener("abort", onAbort);
  }
}
