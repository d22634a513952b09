import { performance } from "node:perf_hooks";

/** Starts a countdown, and returns a function that says whether any time is left. */
export function countdown(limitMs: number): () => boolean {
  const began = performance.now();
  return () => performance.now() - began < limitMs;
}
