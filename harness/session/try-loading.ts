import { Worker } from "node:worker_threads";
import { followThread } from "../base/exit.ts";

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LOAD = 'import(require("node:worker_threads").workerData).finally(() => process.exit())';

/**
 * Loads a module on a spare thread, and calls `onSlow` if that takes longer than `limitMs`. Code that loops while it
 * loads would leave the calling thread unable to say so, or to hear Ctrl-C.
 */
export async function tryLoading(url: string, limitMs: number, onSlow: () => void): Promise<void> {
  const thread = new Worker(LOAD, { eval: true, workerData: url, execArgv: [], stdout: true, stderr: true });
  followThread(thread);
  const timer = setTimeout(onSlow, Math.min(limitMs, LONGEST_TIMER_MS));
  // An error is ignored here, since it comes again when the calling thread loads the module.
  thread.on("error", () => {});
  await new Promise((resolve) => thread.once("exit", resolve));
  clearTimeout(timer);
}
