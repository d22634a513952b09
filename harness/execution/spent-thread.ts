// An instance of a module can never be unloaded. So a thread that holds many unused instances ends, and a new one takes its place.

import { getHeapStatistics } from "node:v8";

const MAX_DISCARDED = 1000;
const MAX_GROWTH_BYTES = 128 * 2 ** 20;

/** A thread writes this in place of its id when it ends instead of doing a task. */
export const RETIRED = -1;

let bytesAtFirst: number | undefined;

/** The growth of memory counts from the first call that finds an unused instance. */
export function isSpent(discarded: number): boolean {
  if (discarded === 0) return false;
  const { used_heap_size, external_memory } = getHeapStatistics();
  const bytes = used_heap_size + external_memory;
  bytesAtFirst ??= bytes;
  return discarded >= MAX_DISCARDED || bytes - bytesAtFirst > MAX_GROWTH_BYTES;
}
