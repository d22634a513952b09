import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { ASSET_NAME } from "../base/assets.ts";
import { atExit } from "../base/at-exit.ts";
import { codeOf, plainCause } from "../base/errors.ts";
import { replaceFiles, writeFailure } from "../base/write-file.ts";
import { lockFolder, refuseIfLocked } from "./lock.ts";
import { CHECKPOINT_FILE, INPUTS_FOLDER, MANIFEST_FILE, STREAMS } from "./manifest.ts";

export const BASELINE_FILE = "baseline.json";
export const BENCH_FILE = "bench.json";
export const TUNING_FILE = "tuning.json";
export const DUELS_FILE = "duels.jsonl";
export const CANDIDATES_FILE = "candidates.csv";
export const LEAGUE_FILE = "league.json";
export const REPORT_FILE = "report.html";

/** Every file that a command writes. Nothing else in a folder is ever touched. */
const OUR_FILES = [
  ...[
    MANIFEST_FILE,
    TUNING_FILE,
    DUELS_FILE,
    CANDIDATES_FILE,
    BASELINE_FILE,
    BENCH_FILE,
    CHECKPOINT_FILE,
    ...STREAMS,
    REPORT_FILE,
    "output.log",
  ],
  ...["leaderboard", "pairings", "breakdown", "bracket", "bench", "judge"].map((name) => `${name}.csv`),
];

export interface OutRequest {
  flag: string;
  out: string | undefined;
  force: boolean;
}

/** Throws if writing there would lose something. */
export function checkOutFolder(request: OutRequest | undefined, advice?: string): void {
  const { flag, out, force } = request ?? {};
  if (out === undefined || !existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${flag} ${out} is a file, not a folder`);
  if (existsSync(join(out, LEAGUE_FILE)))
    throw new InputError(`${flag} ${out} holds a league, which nothing replaces; choose another folder`);
  refuseIfLocked(out);
  const found = OUR_FILES.find((name) => existsSync(join(out, name)));
  if (found === undefined || force) return;
  const what = { [MANIFEST_FILE]: "a run", [TUNING_FILE]: "a tuning", [BASELINE_FILE]: "a baseline" }[found] ?? found;
  const resume = found === MANIFEST_FILE || found === TUNING_FILE ? `, continue it with --resume ${out},` : "";
  throw new InputError(
    `${flag} ${out} holds ${what} already; ${advice ?? `choose another folder${resume} or replace it with --force`}`,
  );
}

/** `mkdirSync` with `recursive` never returns for some paths that cannot exist, such as those under /proc. */
export function makeFolders(path: string): void {
  if (existsSync(path)) return;
  makeFolders(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}

function newFolder(): string {
  const stamp = new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
  makeFolders("results");
  for (let copy = 1; ; copy++) {
    const path = join("results", copy === 1 ? stamp : `${stamp}-${copy}`);
    try {
      mkdirSync(path);
      return path;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }
}

/** Removes what is left of earlier results, once new ones are in place. `kept` names files and assets. */
export function removeOthers(path: string, kept: string[]): void {
  const inputs = join(path, INPUTS_FOLDER);
  const assets = existsSync(inputs) ? readdirSync(inputs).filter((name) => ASSET_NAME.test(name)) : [];
  const present = readdirSync(path).filter((name) => OUR_FILES.includes(name));
  for (const name of present) if (!kept.includes(name)) rmSync(join(path, name), { force: true });
  for (const name of assets) if (!kept.includes(name)) rmSync(join(inputs, name));
}

/** Whether writing results into `folder` would replace this file. */
export function isReplacedIn(folder: string | undefined, file: string): boolean {
  const isSame = (name: string) => existsSync(name) && existsSync(file) && realpathSync(name) === realpathSync(file);
  return folder !== undefined && OUR_FILES.some((name) => isSame(join(folder, name)));
}

/** Puts whole results in the place of whatever the folder had. The first file is the one that says what it holds. */
export function replaceResults(path: string, files: Record<string, string>, keptAssets: string[] = []): void {
  replaceFiles(Object.entries(files).map(([name, text]) => [join(path, name), text]));
  removeOthers(path, [...Object.keys(files), ...keptAssets]);
}

export interface OutFolder {
  path: string;
  /** Frees it. A folder that was made for nothing goes again. */
  release(): void;
}

/** Makes the folder and locks it, which shows that it can be written. What it holds stays for now. */
export function claimOutFolder(request: OutRequest): OutFolder {
  checkOutFolder(request);
  const isNew = request.out === undefined || !existsSync(request.out);
  const refusal = (error: unknown) =>
    codeOf(error) === "ENOSPC"
      ? writeFailure(request.out ?? "results", error)
      : new InputError(
          `cannot make the folder ${request.out ?? "results"}: ${plainCause(error)}; choose another with ${request.flag}`,
        );
  let path: string;
  try {
    path = request.out ?? newFolder();
    makeFolders(path);
  } catch (error) {
    throw refusal(error);
  }
  const callOff = atExit(() => removeIfEmpty());
  const unlock = lockFolder(path);
  function removeIfEmpty(): void {
    const made = !isNew ? [] : request.out === undefined ? [path, dirname(path)] : [path];
    for (const folder of made) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  return {
    path,
    release() {
      unlock();
      callOff();
      removeIfEmpty();
    },
  };
}

/** Lends `work` the folder, if one is wanted, before the work that would be lost if it could not be written. */
export async function withOutFolder<T>(
  request: OutRequest | undefined,
  work: (path: string | undefined) => Promise<T>,
): Promise<T> {
  const folder = request && claimOutFolder(request);
  try {
    return await work(folder?.path);
  } finally {
    folder?.release();
  }
}
