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

interface Holder {
  pid: number;
  host: string;
  /** Tells the holder from a later process with the same id. */
  birth: string | undefined;
}

function birthOf(pid: number): string | undefined {
  try {
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? "dead" : fields[18];
  } catch {
    return undefined;
  }
}

function livingHolder(path: string): Holder | undefined {
  let holder: Holder;
  try {
    holder = JSON.parse(readFileSync(path, "utf8")) as Holder;
    if (holder.host !== hostname()) return Date.now() - statSync(path).mtimeMs < 3 * TOUCH_MS ? holder : undefined;
    if (holder.birth !== undefined) return birthOf(holder.pid) === holder.birth ? holder : undefined;
  } catch {
    return undefined;
  }
  try {
    process.kill(holder.pid, 0);
    return holder;
  } catch (error) {
    return codeOf(error) === "EPERM" ? holder : undefined;
  }
}

function refuseIfHeld(path: string, folder: string): void {
  const holder = livingHolder(path);
  if (holder) throw new InputError(`${folder} is in use by another run (process ${holder.pid} on ${holder.host})`);
}

export function refuseIfLocked(folder: string): void {
  refuseIfHeld(join(folder, LOCK_FILE), folder);
}

/** A link appears whole or not at all. Some file systems have none, and must make do with an exclusive write. */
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

/** Moves the dead lock aside before deleting it: if a rival has just replaced it, that shows, and is undone. */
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
      if (codeOf(error) !== "EEXIST" || tries === 5) throw writeFailure(path, error);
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
    callOff();
    clearInterval(touch);
    rmSync(path, { force: true });
  };
  const callOff = atExit(release);
  return release;
}
