import type { Machine } from "../base/version.ts";
import type { Batch, BatchResult } from "../core/batch.ts";

/** Somewhere that batches get played. */
export interface Executor {
  /** How many batches it should have at once. */
  readonly concurrency: number;
  /** How long a batch should take for the cost of sending it not to matter. */
  readonly batchMs: number;
  /** Those that have played so far. */
  readonly machines: Machine[];
  run(batch: Batch): Promise<BatchResult>;
  /** Batches still running are dropped. */
  close(): Promise<void>;
}

/** Lends `work` an executor or a driver, and closes it whatever happens. */
export async function using<Lent extends Pick<Executor, "close">, T>(
  lent: Lent,
  work: (lent: Lent) => Promise<T>,
): Promise<T> {
  try {
    return await work(lent);
  } finally {
    await lent.close();
  }
}
