import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Assets, withAssets } from "../../base/assets.ts";
import { HarnessError } from "../../base/errors.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import { shellWord } from "../../base/shell.ts";
import { durationText } from "../../base/units.ts";
import { replaceJson } from "../../base/write-file.ts";
import type { Plan } from "../../core/plan.ts";
import { type Executor, using } from "../../execution/executor.ts";
import { Pool } from "../../execution/pool.ts";
import { RUN_FLAGS } from "../../session/flags.ts";
import { MANIFEST_FILE, type Status } from "../../store/manifest.ts";
import { REPORT_FILE } from "../../store/out-folder.ts";
import type { StoredRun } from "../../store/read-run.ts";
import { RunWriter } from "../../store/run-writer.ts";
import { newRun } from "./new-run.ts";
import { type Hooks, type LiveRun, playStages } from "./play-stages.ts";
import { type RunResult, resultOf, writeTables } from "./result.ts";
import type { Command } from "./schedule.ts";
import { nextStage } from "./stages.ts";

export const resumeCommand = (folder: string) => `turneu run --resume ${shellWord(folder)}`;

async function openExecutor(plan: Plan, given: Given, assets: Assets, hooks: Hooks): Promise<Executor> {
  const { workers, queue = process.env.TURNEU_QUEUE } = readSettings(RUN_FLAGS, given);
  if (queue) {
    const { QueueExecutor } = await import("../../execution/queue/coordinator.ts");
    return QueueExecutor.connect(queue, plan, assets, hooks.onWarning);
  }
  if (workers > availableParallelism()) {
    hooks.onWarning?.(
      `${workers} workers share ${availableParallelism()} cores, so times will be too long and bots may time out`,
    );
  }
  return new Pool(workers, assets);
}

function setStatus({ folder, manifest }: StoredRun, status: Status): void {
  manifest.status = status;
  replaceJson(join(folder, MANIFEST_FILE), manifest);
}

/** Saves what can be saved. The first error is the one to tell, so later ones are dropped. */
async function afterFailure(run: StoredRun, writer: RunWriter | undefined, error: unknown): Promise<unknown> {
  try {
    await writer?.close();
    setStatus(run, "failed");
    writeTables(run, resultOf(run));
  } catch {
    // The last checkpoint holds.
  }
  if (!(writer && error instanceof HarnessError)) return error;
  return new HarnessError(`${error.message}\nThe games so far are kept. Continue with: ${resumeCommand(run.folder)}`, {
    cause: error,
  });
}

async function playAndRecord(run: LiveRun, executor: Executor, hooks: Hooks): Promise<RunResult> {
  const { manifest } = run;
  let writer: RunWriter | undefined;
  try {
    setStatus(run, "running");
    if (nextStage(run)) rmSync(join(run.folder, REPORT_FILE), { force: true });
    writer = new RunWriter(run);
    const stalled = await playStages(run, executor, writer, hooks);
    await Promise.all([writer.close(), executor.close()]);
    manifest.machines.push(
      ...executor.machines.filter((machine) => !manifest.machines.some((known) => isDeepStrictEqual(known, machine))),
    );
    if (manifest.machines.length > 1) {
      hooks.onWarning?.(
        `the games ran on ${manifest.machines.length} machines; times from different machines do not compare`,
      );
    }
    manifest.status = stalled !== undefined ? "stopped" : nextStage(run) ? "interrupted" : "finished";
    const result = resultOf(run);
    writeTables(run, result);
    setStatus(run, manifest.status);
    if (stalled === undefined) return result;
    const { limits, entrants } = manifest.plan;
    const stopped = `${entrants[stalled].label} timed out (--move-time ${durationText(limits.moveTimeMs)}) in ${limits.maxTimeouts} games in a row`;
    return { ...result, stopped };
  } catch (error) {
    throw await afterFailure(run, writer, error);
  }
}

/** Plays a new run or the rest of an old one. Returns the run too, for those who show more than its result. */
export function runCommand(command: Command, options: Given & Hooks): Promise<{ run: StoredRun; result: RunResult }> {
  const { entrants = [], signal, onProgress, onWarning, ...given } = options;
  const hooks = { signal, onProgress, onWarning };
  return withAssets(async (assets) => {
    const { resume } = readSettings(RUN_FLAGS, given);
    const pending =
      resume === undefined
        ? await newRun(command, entrants, given, assets, hooks)
        : await (await import("./resume-run.ts")).resumeRun(resume, entrants, given, assets);
    const opened = await openExecutor(pending.manifest.plan, given, assets, hooks).catch((error: unknown) => {
      pending.abandon?.();
      throw error;
    });
    return using(opened, async (executor) => {
      const { run, release } = pending.open();
      const result = await playAndRecord(run, executor, hooks).finally(release);
      return { run, result };
    });
  });
}
