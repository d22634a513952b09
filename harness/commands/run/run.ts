// `run` and `compare`: plays a new run or the rest of an old one, and records it.

import { isDeepStrictEqual } from "node:util";
import { durationText } from "../../base/units.ts";
import type { Machine } from "../../base/version.ts";
import type { FaultRecord } from "../../core/game-record.ts";
import { plannedGames } from "../../core/tournament.ts";
import type { Driver } from "../../execution/driver.ts";
import { using } from "../../execution/executor.ts";
import { writeTables } from "../../results/write-tables.ts";
import { openDriver } from "../../session/choose-driver.ts";
import type { RunRequest } from "../../session/requests/run.ts";
import type { Session } from "../../session/session.ts";
import { type ResumableKind, withWayToContinue, writing } from "../../store/folder.ts";
import { GameLog } from "../../store/game-log.ts";
import { isStored, type Run, removeOutdated, type Status, saveInputs, saveManifest } from "../../store/run-folder.ts";
import { refuseChangedPlay } from "../play-again.ts";
import { beginFolder, newRun } from "./new-run.ts";
import { contestantsIn, type RunHooks, TournamentJob } from "./play-tournament.ts";
import { outcomeOf, type RunOutcome } from "./run-result.ts";
import { nextStage } from "./stages.ts";

function openLog(run: Run): GameLog | undefined {
  if (!isStored(run)) return undefined;
  if (nextStage(run)) removeOutdated(run);
  return new GameLog(run);
}

function noteMachines({ info }: Run, machines: Machine[], { warnings }: Session): void {
  info.machines.push(
    ...machines.filter((machine) => !info.machines.some((known) => isDeepStrictEqual(known, machine))),
  );
  if (info.machines.length > 1) {
    warnings.tell(`the games ran on ${info.machines.length} machines; times from different machines do not compare`);
  }
}

/** The tables are written before the status, so that a run which says that it is finished has them. */
function conclude(run: Run, status: Status): RunOutcome {
  run.info.status = status;
  const outcome = outcomeOf(run);
  if (isStored(run)) {
    writeTables(run, outcome.results.tables, run.info.notStarted);
    saveManifest(run);
  }
  return outcome;
}

function recordFailure(run: Run): void {
  if (!isStored(run)) return;
  run.info.status = "failed";
  try {
    saveManifest(run);
    writeTables(run, outcomeOf(run).results.tables, run.info.notStarted);
  } catch {
    // The first error is the one to tell, and the last checkpoint still holds.
  }
}

/** Returns the flag whose limit a timeout has exceeded, and that flag's value. */
function exceededLimit({ plan: { limits }, info }: Run, fault: FaultRecord | undefined): [flag: string, value: string] {
  const isInSetUp = fault?.move === 0;
  if (isInSetUp && limits.setupTimeMs !== undefined) return ["--setup-time", durationText(limits.setupTimeMs)];
  return limits.bank && !isInSetUp
    ? ["--time", info.request.settings.time]
    : ["--move-time", durationText(limits.moveTimeMs)];
}

async function playAndRecord(run: Run, session: Session, driver: Driver, hooks: RunHooks): Promise<RunOutcome> {
  const log = openLog(run);
  const job = new TournamentJob(run, log, hooks);
  job.forfeitsStalled = run.info.notStarted !== undefined;
  const ending = await writing(log, () => driver.play(job, hooks.signal));
  noteMachines(run, driver.executor.machines, session);
  if (ending.kind !== "stalled") return conclude(run, nextStage(run) ? "interrupted" : "finished");
  const outcome = conclude(run, "stopped");
  const { entrants, limits } = run.plan;
  const [flag, value] = exceededLimit(run, ending.fault);
  const last = ending.fault ? `; in the last, ${ending.fault.detail}` : "";
  outcome.result.stopped = `${entrants[ending.entrant].label} timed out (${flag} ${value}) in ${limits.maxTimeouts} games in a row${last}`;
  return { ...outcome, stoppedBy: flag };
}

/** A run that is part of other work, such as a tuning's check, is continued through the folder of that work. */
export interface PartOf {
  folder: string | undefined;
  kind: ResumableKind;
}

export async function playRun(request: RunRequest, hooks: RunHooks = {}, partOf?: PartOf): Promise<RunOutcome> {
  const { session } = request;
  const run = request.kind === "new" ? await newRun(request) : request.run;
  if (request.kind === "resume" && !request.acceptsChanges && nextStage(run)) {
    await refuseChangedPlay(request.run, contestantsIn(run), [...run.plan.entrants.keys()], session);
  }
  // The folder is touched only once there is somewhere to play, so that an unreachable queue loses nothing.
  return using(await openDriver(session, run.plan, plannedGames(run)), async (driver) => {
    if (request.kind === "new") {
      beginFolder(run, request);
    } else {
      run.info.status = "running";
      if (run.plan.game.referee) saveInputs(request.run, session.assets);
      saveManifest(request.run);
    }
    try {
      return await playAndRecord(run, session, driver, hooks);
    } catch (error) {
      recordFailure(run);
      const { folder, kind } = partOf ?? { folder: run.files?.folder, kind: "run" };
      throw withWayToContinue(error, folder, kind);
    }
  });
}
