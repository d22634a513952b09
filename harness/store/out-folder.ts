// Makes the folder for new results, and sees to it that old results go only when that was asked for.

import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { ASSET_NAME } from "../base/assets.ts";
import { atExit } from "../base/at-exit.ts";
import { codeOf, plainCause } from "../base/errors.ts";
import { type Contents, replaceFiles, writeFailure } from "../base/write-file.ts";
import { BASELINE_FILE, INPUTS_FOLDER, LOGS_FOLDER, REPLACEABLE_FILES, RUN_FILE, TUNING_FILE } from "./file-names.ts";
import { holds } from "./folder.ts";
import { lockFolder, refuseIfLocked } from "./lock.ts";
import { removeLogsAfter } from "./log-folder.ts";

const USUAL_PARENT = "results";

export interface OutRequest {
  /** What a message calls the folder, such as "--out". */
  flag: string;
  /** Without a path, a new folder is made under results/. */
  path: string | undefined;
  force: boolean;
}

interface MadeFolder {
  path: string;
  /** These are the folders that did not exist before, the innermost first. */
  made: string[];
}

/** Throws if writing there would lose something. */
export function checkOutFolder(request: OutRequest | undefined, advice?: string): void {
  if (request?.path === undefined || !existsSync(request.path)) return;
  const { flag, path, force } = request;
  if (!statSync(path).isDirectory()) throw new InputError(`${flag} ${path} is a file, not a folder`);
  if (holds(path, "league")) {
    throw new InputError(`${flag} ${path} holds a league, which nothing replaces; choose another folder`);
  }
  refuseIfLocked(path);
  const found = REPLACEABLE_FILES.find((name) => existsSync(join(path, name)));
  if (found === undefined || force) return;
  const what = { [RUN_FILE]: "a run", [TUNING_FILE]: "a tuning", [BASELINE_FILE]: "a baseline" }[found] ?? found;
  const resume = found === RUN_FILE || found === TUNING_FILE ? `, continue it with --resume ${path},` : "";
  const usualAdvice = `choose another folder${resume} or replace it with --force`;
  throw new InputError(`${flag} ${path} holds ${what} already; ${advice ?? usualAdvice}`);
}

/** Returns false if the folder is there already. */
function makeFolder(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    return false;
  }
}

/**
 * Makes a folder and those above it, and returns the ones that were not there before, the innermost first. `mkdirSync`
 * with `recursive` never returns for some paths that cannot exist, such as those under /proc.
 */
export function makeFolders(path: string): string[] {
  if (existsSync(path)) return [];
  const above = makeFolders(dirname(path));
  return makeFolder(path) ? [path, ...above] : above;
}

function makeDatedFolder(): MadeFolder {
  const stamp = new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  const above = makeFolders(USUAL_PARENT);
  for (let copy = 1; ; copy++) {
    const path = join(USUAL_PARENT, copy === 1 ? stamp : `${stamp}-${copy}`);
    if (makeFolder(path)) return { path, made: [path, ...above] };
  }
}

/** Removes what is left of earlier results, once new ones are in place. `kept` names files and assets. */
export function removeOthers(path: string, kept: string[]): void {
  const inputs = join(path, INPUTS_FOLDER);
  const assets = existsSync(inputs) ? readdirSync(inputs).filter((name) => ASSET_NAME.test(name)) : [];
  const present = readdirSync(path).filter((name) => REPLACEABLE_FILES.includes(name));
  for (const name of present) if (!kept.includes(name)) rmSync(join(path, name), { force: true });
  for (const name of assets) if (!kept.includes(name)) rmSync(join(inputs, name));
  // Logs are known to be turneu's own only where it has replaced games.
  if (present.includes("games.csv")) removeLogsAfter(join(path, LOGS_FOLDER), 0);
}

/** Whether writing results into `folder` would replace this file. */
export function isReplacedIn(folder: string, file: string): boolean {
  const isSame = (name: string) => existsSync(name) && existsSync(file) && realpathSync(name) === realpathSync(file);
  return REPLACEABLE_FILES.some((name) => isSame(join(folder, name)));
}

/** Puts whole results in the place of whatever the folder had. The first file is the one that says what it holds. */
export function replaceResults(path: string, files: Record<string, Contents>, keptAssets: string[] = []): void {
  replaceFiles(Object.entries(files).map(([name, text]) => [join(path, name), text]));
  removeOthers(path, [...Object.keys(files), ...keptAssets]);
}

function makeOutFolder({ flag, path }: OutRequest): MadeFolder {
  try {
    return path === undefined ? makeDatedFolder() : { path, made: makeFolders(path) };
  } catch (error) {
    if (codeOf(error) === "ENOSPC") throw writeFailure(path ?? USUAL_PARENT, error);
    throw new InputError(
      `cannot make the folder ${path ?? USUAL_PARENT}: ${plainCause(error)}; choose another with ${flag}`,
    );
  }
}

export interface OutFolder {
  path: string;
  /** Unlocks the folder. If it was made for this command and is still empty, it is removed. */
  release(): void;
}

/** Makes the folder and locks it, which shows that it can be written. Its old contents are not touched yet. */
export function claimOutFolder(request: OutRequest): OutFolder {
  checkOutFolder(request);
  const { path, made } = makeOutFolder(request);
  function removeIfEmpty(): void {
    for (const folder of made) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  const callOff = atExit(removeIfEmpty);
  const unlock = lockFolder(path);
  return {
    path,
    release() {
      unlock();
      callOff();
      removeIfEmpty();
    },
  };
}
