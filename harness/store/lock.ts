import { linkSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { atExit } from "../base/at-exit.ts";
import { codeOf } from "../base/errors.ts";
import { writeFailure } from "../base/write-file.ts";

const LOCK_FILE = "run.lock";
/** A process on another machine cannot be asked, so it shows that it lives by touching its lock. */
const TOUCH_MS = 10_000;
/** Another machine's lock counts as abandoned once it has not been touched for this long. */
const STALE_MS = 3 * TOUCH_MS;
const MAX_TRIES = 5;

/** These are places among the fields of /proc/PID/stat that follow the command's name. */
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;
const ZOMBIE_STATE = "Z";

interface Holder {
  pid: number;
  host: string;
  /** The time at which the process started tells it from a later process with the same id. */
  birth: string | undefined;
}

/** Returns when a process started, or undefined if there is no such process or the system has no /proc. */
function birthOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The command's name is in parentheses, and may itself contain spaces and parentheses.
    const fields = stat.replace(/^.*\) /s, "").split(" ");
    return fields[STATE_FIELD] === ZOMBIE_STATE ? "dead" : fields[START_TIME_FIELD];
  } catch {
    return undefined;
  }
}

function processExists(pid: number): boolean {
  try {
    // Signal 0 is never delivered. It only checks that the process is there.
    process.kill(pid, 0);
    return true;
  } catch (error) {
    // A process that we may not signal exists, but belongs to another user.
    return codeOf(error) === "EPERM";
  }
}

function isAlive(holder: Holder, path: string): boolean {
  if (holder.host !== hostname()) return Date.now() - statSync(path).mtimeMs < STALE_MS;
  if (holder.birth !== undefined) return birthOf(holder.pid) === holder.birth;
  return processExists(holder.pid);
}

/** Returns the holder of a lock if it is still running. A missing or damaged lock file has no holder. */
function livingHolder(path: string): Holder | undefined {
  try {
    const holder = JSON.parse(readFileSync(path, "utf8")) as Holder;
    return isAlive(holder, path) ? holder : undefined;
  } catch {
    return undefined;
  }
}

function refuseIfHeld(path: string, folder: string): void {
  const holder = livingHolder(path);
  if (holder)
    throw new InputError(`${folder} is in use by another run (process ${holder.pid} on ${holder.host})`, {
      kind: "folder-in-use",
    });
}

export function refuseIfLocked(folder: string): void {
  refuseIfHeld(join(folder, LOCK_FILE), folder);
}

/**
 * Creates the lock file, and fails if it exists. It is made as a hard link, so that no rival can see it half written.
 * On a file system without hard links, an exclusive write has to do.
 */
function create(path: string, contents: string): void {
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, contents);
    linkSync(draft, path);
  } catch {
    writeFileSync(path, contents, { flag: "wx" });
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Deletes the lock of a dead process. The file is moved aside and checked again first, because a rival may just have
 * replaced it with a live lock, which must then be put back.
 */
function clearDead(path: string): void {
  const aside = `${path}.${process.pid}`;
  try {
    renameSync(path, aside);
  } catch {
    return;
  }
  if (livingHolder(aside)) renameSync(aside, path);
  else rmSync(aside);
}

/** Claims a folder for this process. Returns the function that frees it. */
export function lockFolder(folder: string, name = LOCK_FILE): () => void {
  const path = join(folder, name);
  const self: Holder = { pid: process.pid, host: hostname(), birth: birthOf(process.pid) };
  for (let tries = 1; ; tries++) {
    try {
      create(path, JSON.stringify(self));
      break;
    } catch (error) {
      if (codeOf(error) !== "EEXIST" || tries === MAX_TRIES) throw writeFailure(path, error);
      refuseIfHeld(path, folder);
      clearDead(path);
    }
  }
  const touch = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // The next write to the folder will say what is wrong with it.
    }
  }, TOUCH_MS).unref();
  const release = () => {
    cancelAtExit();
    clearInterval(touch);
    rmSync(path, { force: true });
  };
  const cancelAtExit = atExit(release);
  return release;
}
