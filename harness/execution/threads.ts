import { Piscina } from "piscina";
import { followThread } from "../base/exit.ts";
import { shipped } from "../base/shipped.ts";

/** A piscina pool of a fixed size, so that its workers do not come and go with the load. */
export function startThreads(file: string, threads: number, workerData?: unknown): Piscina {
  const piscina = new Piscina({
    filename: shipped(file),
    minThreads: threads,
    maxThreads: threads,
    workerData,
    // Waiting on atomics between tasks would freeze the modules' timers.
    atomics: "disabled",
    recordTiming: false,
    // Left alone, the space for new objects doubles in the course of a long run.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
    // Threads inherit Node's flags, and refuse the one that `node --input-type=module -e` needs.
    execArgv: process.execArgv.some((flag) => flag.startsWith("--input-type")) ? [] : undefined,
  });
  for (const thread of piscina.threads) followThread(thread);
  return piscina;
}
