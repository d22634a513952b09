// The life of a folder that can be continued, whether it holds a run, a league or a tuning. It is checked and locked,
// then read and brought up to today's format, then written to, and closed in a state from which work can go on.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, kindOf, messageOf } from "../../games/input-error.ts";
import { ExplainedError, explained, isHarnessError } from "../base/errors.ts";
import { turneuCommand } from "../base/shell.ts";
import { BENCH_FILE, CHECK_FOLDER, LEAGUE_FILE, RUN_FILE, TUNING_FILE } from "./file-names.ts";
import { lockFolder } from "./lock.ts";

/** The file that says what a folder holds. */
const MAIN_FILES = { league: LEAGUE_FILE, run: RUN_FILE, tuning: TUNING_FILE, bench: BENCH_FILE };

export type FolderKind = keyof typeof MAIN_FILES;
export type ResumableKind = Exclude<FolderKind, "bench">;

export const holds = (folder: string, kind: FolderKind) => existsSync(join(folder, MAIN_FILES[kind]));

/** The command that goes on with the work in a folder. */
export function continueCommand(folder: string, kind: ResumableKind): string {
  if (kind === "league") return turneuCommand("league", "play", folder);
  return turneuCommand(kind === "run" ? "run" : "tune", "--resume", folder);
}

function whyNot(folder: string, kind: ResumableKind): string {
  const missing = `there is no ${join(folder, MAIN_FILES[kind])}`;
  if (kind === "league") return `is no league; make one with: ${turneuCommand("league", "add", folder, "BOT")}`;
  if (holds(folder, "league")) return `is a league; go on with: ${continueCommand(folder, "league")}`;
  if (kind === "tuning") return `is not the folder of a tuning: ${missing}`;
  if (holds(folder, "tuning")) {
    return `is a tuning: it resumes with ${continueCommand(folder, "tuning")}, and the games that it keeps are in ${join(folder, CHECK_FOLDER)}`;
  }
  return `${existsSync(folder) ? "is not a run folder" : "does not exist"}: ${missing}`;
}

/** Refuses a folder that holds something else. */
export function expectFolder(folder: string, kind: ResumableKind): void {
  if (!holds(folder, kind)) throw new InputError(`${folder} ${whyNot(folder, kind)}`);
}

/**
 * Locks a folder before it is read, so that it cannot change between reading and writing. Returns the function that
 * unlocks it.
 */
export function lockToContinue(folder: string, kind: ResumableKind): () => void {
  expectFolder(folder, kind);
  return lockFolder(folder);
}

/** Appends results to a folder. */
export interface FolderWriter {
  /** Records where the work stands, and drops whatever is half written. */
  close(): void | Promise<void>;
}

/** Runs `work`, and closes the writer afterwards whatever happens. */
export async function writing<T>(writer: FolderWriter | undefined, work: () => Promise<T>): Promise<T> {
  let result: T;
  try {
    result = await work();
  } catch (error) {
    try {
      await writer?.close();
    } catch {
      // The first error is the one to tell, and the last checkpoint still holds.
    }
    throw error;
  }
  await writer?.close();
  return result;
}

/** If the work failed for a reason that can be repaired, this adds the command that continues it to the error. */
export function withWayToContinue(thrown: unknown, folder: string | undefined, kind: ResumableKind): unknown {
  const error = explained(thrown);
  if (folder === undefined) return error;
  const message = `${messageOf(error)}\nThe games so far are kept. Continue with: ${continueCommand(folder, kind)}`;
  if (kindOf(error) === "code-changed") return new InputError(message, { kind: "code-changed", cause: error });
  if (kindOf(error) === "referee-failed") {
    return new InputError(`${message}\nIf you repair the referee first, add --accept-changes.`, {
      kind: "referee-failed",
      cause: error,
    });
  }
  return isHarnessError(error) ? new ExplainedError(message, { cause: error }) : error;
}
