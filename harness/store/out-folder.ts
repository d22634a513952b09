import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { ASSET_NAME } from "../base/assets.ts";
import { codeOf, plainCause } from "../base/errors.ts";
import { writeFailure } from "../base/write-file.ts";
import { lockFolder, refuseIfLocked } from "./lock.ts";
import { CHECKPOINT_FILE, INPUTS_FOLDER, MANIFEST_FILE, STREAMS } from "./manifest.ts";

export const BASELINE_FILE = "baseline.json";
export const BENCH_FILE = "bench.json";
export const REPORT_FILE = "report.html";

/** Every file that a command writes. Nothing else in a folder is ever touched. */
const OUR_FILES = [
  ...[MANIFEST_FILE, BASELINE_FILE, BENCH_FILE, CHECKPOINT_FILE, ...STREAMS, REPORT_FILE, "output.log"],
  ...["leaderboard", "pairings", "breakdown", "bracket", "bench", "judge"].map((name) => `${name}.csv`),
];

export interface OutRequest {
  flag: string;
  out: string | undefined;
  force: boolean;
}

/** Throws if writing there would lose something. */
export function checkOutFolder(request: OutRequest | undefined): void {
  const { flag, out, force } = request ?? {};
  if (out === undefined || !existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError(`${flag} ${out} is a file, not a folder`);
  refuseIfLocked(out);
  const found = OUR_FILES.find((name) => existsSync(join(out, name)));
  if (found === undefined || force) return;
  const what = { [MANIFEST_FILE]: "a run", [BASELINE_FILE]: "a baseline" }[found] ?? found;
  const resume = found === MANIFEST_FILE ? `, continue it with --resume ${out},` : "";
  throw new InputError(
    `${flag} ${out} holds ${what} already; choose another folder${resume} or replace it with --force`,
  );
}

/** `mkdirSync` with `recursive` never returns for some paths that cannot exist, such as those under /proc. */
function makeFolders(path: string): void {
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

function removeOurFiles(path: string): void {
  for (const name of OUR_FILES) rmSync(join(path, name), { force: true });
  const inputs = join(path, INPUTS_FOLDER);
  const assets = existsSync(inputs) ? readdirSync(inputs).filter((name) => ASSET_NAME.test(name)) : [];
  for (const name of assets) rmSync(join(inputs, name));
}

/** Makes the folder, locks it, and clears it of earlier results if that was asked for. */
export function claimOutFolder(request: OutRequest): { path: string; release: () => void } {
  checkOutFolder(request);
  let path = request.out;
  try {
    if (path === undefined) path = newFolder();
    else makeFolders(path);
  } catch (error) {
    if (codeOf(error) === "ENOSPC") throw writeFailure(path ?? "results", error);
    throw new InputError(
      `cannot make the folder ${path ?? "results"}: ${plainCause(error)}; choose another with ${request.flag}`,
    );
  }
  const release = lockFolder(path);
  if (request.force) removeOurFiles(path);
  return { path, release };
}
