import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { type Assets, withAssets } from "../base/assets.ts";
import { shellWord } from "../base/shell.ts";
import type { OpenGame } from "../core/open-game.ts";
import { gameAssets } from "../core/plan.ts";
import { tallyShape } from "../core/tally.ts";
import { isLeague } from "./league-index.ts";
import { loadGame } from "./load-game.ts";
import { CHECKPOINT_FILE, INPUTS_FOLDER, MANIFEST_FILE, type Manifest, RUN_FORMAT } from "./manifest.ts";
import { TUNING_FILE } from "./out-folder.ts";
import type { StoredRun } from "./progress.ts";
import { noProgress, type Progress, progressFrom } from "./progress.ts";
import { readLeague } from "./read-league.ts";
import { checkSizes, damaged, readStored } from "./read-stored.ts";
import { checkpointSchema, manifestSchema } from "./schemas.ts";
import { upgradeFromFormat1 } from "./upgrade.ts";

/** The standings of an older run take a pass over all its games, which a reader of single games can do without. */
type Needs = "standings" | "games";

export function checkIsRun(folder: string): void {
  if (isLeague(folder))
    throw new InputError(`${folder} is a league; go on with: turneu league play ${shellWord(folder)}`);
  if (existsSync(join(folder, MANIFEST_FILE))) return;
  if (existsSync(join(folder, TUNING_FILE)))
    throw new InputError(
      `${folder} is a tuning: it resumes with turneu tune --resume, and the games that it keeps are in ${join(folder, "check")}`,
    );
  const why = existsSync(folder) ? "is not a run folder" : "does not exist";
  throw new InputError(`${folder} ${why}: there is no ${join(folder, MANIFEST_FILE)}`);
}

function readProgress(folder: string, manifest: Manifest, game: OpenGame, needs: Needs): Progress {
  const path = join(folder, CHECKPOINT_FILE);
  // A run can die between its manifest and its first checkpoint, and even before it has cleared the folder.
  const isUnfinished = ["running", "failed"].includes(manifest.status);
  if (!existsSync(path) && isUnfinished) return noProgress();
  const shape = tallyShape(manifest.plan.entrants.length, game);
  const checkpoint = readStored(path, checkpointSchema, RUN_FORMAT);
  if (checkpoint.id !== manifest.id && isUnfinished) return noProgress();
  const progress = checkpoint.id === manifest.id && progressFrom(checkpoint, shape);
  if (!progress) throw damaged(path, `it does not belong to this ${MANIFEST_FILE}`);
  checkSizes(folder, progress, manifest.status === "finished");
  if (checkpoint.format_version === 1 && needs === "standings")
    upgradeFromFormat1({ folder, manifest, game, progress });
  return progress;
}

/** A run as of its last checkpoint. It needs nothing from outside its folder. */
export async function readRun(folder: string, assets: Assets, needs: Needs = "standings"): Promise<StoredRun> {
  if (isLeague(folder)) return readLeague(folder, assets);
  checkIsRun(folder);
  const manifest = readStored(join(folder, MANIFEST_FILE), manifestSchema, RUN_FORMAT);
  const { plan } = manifest;
  assets.copyFrom(join(folder, INPUTS_FOLDER), gameAssets(plan.game));
  const game = await loadGame(plan.game, plan.seed, assets.folder);
  return { folder, manifest, game, progress: readProgress(folder, manifest, game, needs) };
}

export function withRun<T>(folder: string, work: (run: StoredRun) => Promise<T>, needs?: Needs): Promise<T> {
  return withAssets(async (assets) => work(await readRun(folder, assets, needs)));
}
