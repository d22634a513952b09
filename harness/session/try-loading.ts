import { Worker } from "node:worker_threads";
import { followThread } from "../base/exit.ts";

/** An error will come again where it matters. */
const LOAD = 'import(require("node:worker_threads").workerData).finally(() => process.exit())';

/**
 * Loads a module on a spare thread, and calls `onSlow` if that takes longer than `limitMs`. Code that loops while it
 * loads would leave the calling thread unable to say so, or to hear Ctrl-C.
 */
export function tryLoading(url: string, limitMs: number, onSlow: () => void): Promise<void> {
  const thread = new Worker(LOAD, { eval: true, workerData: url, execArgv: [], stdout: true, stderr: true });
  followThread(thread);
  const timer = setTimeout(onSlow, Math.min(limitMs, 2 ** 31 - 1));
  return new Promise((resolve) => thread.on("error", () => {}).once("exit", () => resolve(clearTimeout(timer))));
}
