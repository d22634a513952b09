import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Assets } from "../base/assets.ts";
import type { SettingTexts } from "../base/settings.ts";
import { type Machine, VERSION } from "../base/version.ts";
import { replaceJson } from "../base/write-file.ts";
import { entrantAssets, gameAssets, type NotStarted, type Plan } from "../core/plan.ts";
import type { Schedule, Tournament } from "../core/tournament.ts";
import { CHECKPOINT_FORMAT, type GameFiles } from "./checkpoint.ts";
import { INPUTS_FOLDER, REPORT_FILE, RUN_FILE } from "./file-names.ts";
import { removeOthers } from "./out-folder.ts";

/** run.json and its checkpoint change their format together. */
export const RUN_FORMAT = CHECKPOINT_FORMAT;

/** A run is `stopped` by a bot's timeouts. A run that is killed stays `running`. */
export const STATUSES = ["running", "finished", "interrupted", "stopped", "failed"] as const;
export type Status = (typeof STATUSES)[number];

/** The entrants and flags as the user gave them. Relative paths begin at `cwd`. */
export interface StoredRequest {
  entrants: string[];
  /** The opponents of a comparison. */
  against?: string[];
  settings: SettingTexts;
  cwd?: string;
}

export interface StoredBoardsFile {
  /** This asset holds the file's boards as JSON, and is named by their hash. */
  asset: string;
  /** The original is left out if there is none to look at again, as when the run has written over it. */
  path?: string;
}

/** What run.json says beside the plan and the schedule. */
export interface RunInfo {
  status: Status;
  started: string;
  /** This tells the run's checkpoint from that of a run which it has replaced. */
  id: string;
  request: StoredRequest;
  boardsFile?: StoredBoardsFile;
  /** Only a run that keeps going has this list of the entrants that were left out. */
  notStarted?: NotStarted[];
  versions: { turneu: string; node: string };
  machines: Machine[];
}

/** The contents of run.json. */
export interface Manifest extends RunInfo {
  format_version: number;
  plan: Plan;
  schedule: Schedule;
}

/** A tournament that the user has asked for with `run` or `compare`. */
export interface Run extends Tournament {
  kind: "run";
  info: RunInfo;
  /** A run that writes nothing has no files. */
  files?: GameFiles;
}

export type StoredRun = Run & { files: GameFiles };

export const isStored = (run: Run): run is StoredRun => run.files !== undefined;

export function newRunInfo(request: StoredRequest, boardsFile?: StoredBoardsFile): RunInfo {
  return {
    status: "running",
    started: new Date().toISOString(),
    id: randomUUID(),
    request,
    boardsFile,
    versions: { turneu: VERSION, node: process.versions.node },
    machines: [],
  };
}

function storedAssets({ plan, info }: Run): string[] {
  // The command that plays a referee's game again needs the bots that were built for it.
  const ofBots = plan.game.referee ? entrantAssets(plan.entrants) : [];
  return [...gameAssets(plan.game), ...ofBots, ...(info.boardsFile ? [info.boardsFile.asset] : [])];
}

export function saveManifest({ files, info, plan, schedule }: StoredRun): void {
  const manifest: Manifest = { format_version: RUN_FORMAT, ...info, plan, schedule };
  replaceJson(join(files.folder, RUN_FILE), manifest);
}

/** Keeps the game's code and the boards in the folder, so that the run needs nothing from outside it. */
export function saveInputs(run: StoredRun, assets: Assets): void {
  assets.copyTo(join(run.files.folder, INPUTS_FOLDER), storedAssets(run));
}

/** Removes the files that the coming games would make wrong: an earlier run's files, or this run's report. */
export function removeOutdated(run: StoredRun): void {
  const { folder, sizes } = run.files;
  if (sizes["games.csv"] === 0) removeOthers(folder, [RUN_FILE, ...storedAssets(run)]);
  else rmSync(join(folder, REPORT_FILE), { force: true });
}
