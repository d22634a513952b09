import { rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, isInputError, messageOf } from "../../../games/input-error.ts";
import { type Assets, withAssets } from "../../base/assets.ts";
import { HarnessError, wayOut } from "../../base/errors.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import { shellWord } from "../../base/shell.ts";
import { durationText } from "../../base/units.ts";
import { replaceJson } from "../../base/write-file.ts";
import { type Executor, using } from "../../execution/executor.ts";
import { watchMemory } from "../../execution/memory-watch.ts";
import { chooseExecutor } from "../../session/choose-executor.ts";
import { RUN_FLAGS } from "../../session/command-flags.ts";
import { MANIFEST_FILE, type Status, storedAssets } from "../../store/manifest.ts";
import { REPORT_FILE, removeOthers } from "../../store/out-folder.ts";
import type { Run } from "../../store/progress.ts";
import { isStored } from "../../store/progress.ts";
import { RunWriter } from "../../store/run-writer.ts";
import { newRun } from "./new-run.ts";
import { type Hooks, playStages } from "./play-stages.ts";
import { type RunResult, resultOf, writeTables } from "./result.ts";
import type { Command } from "./schedule.ts";
import { nextStage, plannedGames } from "./stages.ts";

export const resumeCommand = (folder: string) => `turneu run --resume ${shellWord(folder)}`;

function setStatus({ folder, manifest }: Run, status: Status): void {
  manifest.status = status;
  if (folder !== null) replaceJson(join(folder, MANIFEST_FILE), manifest);
}

/** Saves what can be saved. The first error is the one to tell, so later ones are dropped. */
async function afterFailure(run: Run, writer: RunWriter | undefined, error: unknown): Promise<unknown> {
  if (!isStored(run)) return error;
  try {
    await writer?.close();
    setStatus(run, "failed");
    writeTables(run, resultOf(run));
  } catch {
    // The last checkpoint holds.
  }
  const isReferees = run.game.reported && isInputError(error);
  if (!(writer && (isReferees || error instanceof HarnessError || wayOut(error)))) return error;
  return new (isReferees ? InputError : HarnessError)(
    `${messageOf(error)}${isReferees ? "" : wayOut(error)}\nThe games so far are kept. Continue with: ${resumeCommand(run.folder)}`,
    {
      cause: error,
    },
  );
}

async function playAndRecord(run: Run, executor: Executor, hooks: Hooks, isResumed: boolean): Promise<RunResult> {
  const { manifest } = run;
  const { entrants, limits } = manifest.plan;
  const modules = entrants
    .filter(({ source }) => source.kind === "module" && !limits.isolate)
    .map(({ label }) => label);
  const stopWatching = modules.length > 0 && hooks.onWarning ? watchMemory(modules, hooks.onWarning) : undefined;
  let writer: RunWriter | undefined;
  try {
    if (isResumed) setStatus(run, "running");
    if (isStored(run)) {
      if (run.progress.sizes["games.csv"] === 0) removeOthers(run.folder, [MANIFEST_FILE, ...storedAssets(manifest)]);
      else if (nextStage(run)) rmSync(join(run.folder, REPORT_FILE), { force: true });
      writer = new RunWriter(run);
    }
    const stalled = await playStages(run, executor, writer, hooks);
    await Promise.all([writer?.close(), executor.close()]);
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
    if (isStored(run)) writeTables(run, result);
    setStatus(run, manifest.status);
    if (stalled === undefined) return result;
    const stopped = `${entrants[stalled].label} timed out (${limits.bank ? `--time ${manifest.request.settings.time}` : `--move-time ${durationText(limits.moveTimeMs)}`}) in ${limits.maxTimeouts} games in a row`;
    return { ...result, stopped };
  } catch (error) {
    throw await afterFailure(run, writer, error);
  } finally {
    stopWatching?.();
  }
}

/** Plays a new run or the rest of an old one. Returns the run too, for those who show more than its result. */
export function runCommand(command: Command, options: Given & Hooks): Promise<{ run: Run; result: RunResult }> {
  return withAssets((assets) => runWith(assets, command, options));
}

/** The same as part of another command, with the code that it has loaded. */
export async function runWith(
  assets: Assets,
  command: Command,
  options: Given & Hooks,
): Promise<{ run: Run; result: RunResult }> {
  const { entrants = [], signal, onProgress, onGame, onWarning, ...given } = options;
  const hooks = { signal, onProgress, onGame, onWarning };
  const { resume } = readSettings(RUN_FLAGS, given);
  const pending =
    resume === undefined
      ? await newRun(command, entrants, given, assets, hooks)
      : await (await import("./resume-run.ts")).resumeRun(resume, entrants, given, assets);
  const { run } = pending;
  const opened = await chooseExecutor(run.manifest.plan, run.game, plannedGames(run), given, assets, hooks).catch(
    (error: unknown) => {
      pending.abandon?.();
      throw error;
    },
  );
  return using(opened, async (executor) => {
    const release = pending.open();
    const result = await playAndRecord(run, executor, hooks, resume !== undefined).finally(release);
    return { run, result };
  });
}
