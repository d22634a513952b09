import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Assets } from "../base/assets.ts";
import type { OpenGame } from "../core/open-game.ts";
import { gameAssets } from "../core/plan.ts";
import { Tally, tallyShape } from "../core/tally.ts";
import type { LeagueIndex } from "./league-index.ts";
import { isLeague, readIndex } from "./league-index.ts";
import { loadGame } from "./load-game.ts";
import type { Checkpoint } from "./manifest.ts";
import { CHECKPOINT_FILE, INPUTS_FOLDER, newManifest, RUN_FORMAT } from "./manifest.ts";
import { LEAGUE_FILE } from "./out-folder.ts";
import type { Progress, Run, StoredRun } from "./progress.ts";
import { noProgress, progressFrom } from "./progress.ts";
import { checkSizes, damaged, readStored } from "./read-stored.ts";
import { checkpointSchema } from "./schemas.ts";

/** A league, as a run whose entrants are all its versions. */
export interface League extends StoredRun {
  index: LeagueIndex;
}

export const isLeagueRun = (run: Run): run is League => "index" in run;

/** Brings a league up to an index that may have more versions. */
export function useIndex(league: League, index: LeagueIndex): void {
  const { progress, manifest, game } = league;
  const [old] = progress.stages;
  league.index = index;
  manifest.plan = { ...index.plan, entrants: index.versions };
  progress.stages = [new Tally(tallyShape(index.versions.length, game))];
  if (old) progress.stages[0].addAs(old, [...index.versions.keys()].slice(0, old.shape.entrants));
}

function readProgress(
  folder: string,
  checkpoint: Checkpoint | undefined,
  index: LeagueIndex,
  game: OpenGame,
): Progress {
  if (!checkpoint) return { ...noProgress(), matches: [] };
  const versions = checkpoint.stages[0]?.worst?.length ?? 0;
  const isOurs =
    checkpoint.id === index.id &&
    versions <= index.versions.length &&
    checkpoint.matches?.every((match) => match.versions.every((version) => version < versions));
  const progress = isOurs && progressFrom(checkpoint, tallyShape(versions, game));
  if (!progress) throw damaged(join(folder, CHECKPOINT_FILE), `it does not belong to this ${LEAGUE_FILE}`);
  checkSizes(folder, progress, false);
  return progress;
}

/** As of its last checkpoint. It needs nothing from outside its folder. */
export async function readLeague(folder: string, assets: Assets): Promise<League> {
  const path = join(folder, CHECKPOINT_FILE);
  // The checkpoint first: by then the index has every version that it knows.
  const checkpoint = isLeague(folder) && existsSync(path) ? readStored(path, checkpointSchema, RUN_FORMAT) : undefined;
  const index = readIndex(folder);
  const { plan, rankBy, id, settings } = index;
  assets.copyFrom(join(folder, INPUTS_FOLDER), gameAssets(plan.game));
  const game = await loadGame(plan.game, plan.seed, assets.folder);
  const manifest = newManifest(
    { entrants: [], settings },
    { ...plan, entrants: [] },
    { format: "league", boards: 0, rankBy },
  );
  const league = {
    folder,
    index,
    game,
    manifest: { ...manifest, id, status: "finished" as const },
    progress: readProgress(folder, checkpoint, index, game),
  };
  useIndex(league, index);
  return league;
}
