import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import { InputError, isInputError, quoted } from "../../games/input-error.ts";
import { ASSET_NAME } from "../base/assets.ts";
import { didYouMean } from "../base/nearest.ts";
import { shellWord } from "../base/shell.ts";
import { replaceJson } from "../base/write-file.ts";
import type { Plan } from "../core/plan.ts";
import { lockFolder } from "./lock.ts";
import { LEAGUE_FILE } from "./out-folder.ts";
import { readStored } from "./read-stored.ts";
import { entrantSchema, planShape } from "./schemas.ts";

export const LEAGUE_FORMAT = 1;
const INDEX_LOCK = "league.lock";
const LOCK_TRIES = 200;

const versionSchema = entrantSchema.extend({
  added: z.string(),
  note: z.string().optional(),
  commit: z.string().optional(),
  /** A module's own files by their paths, the entry first, for writing them out again. */
  sources: z.array(z.tuple([z.string(), z.string().regex(ASSET_NAME)])).optional(),
  isRetired: z.boolean(),
});

/** league.json: what is played, and by whom. The games are beside it, in the files of a run. */
const indexSchema = z.object({
  format_version: z.literal(LEAGUE_FORMAT),
  id: z.string(),
  /** The flags of the first `add`. */
  settings: z.record(z.string(), z.string()),
  plan: planShape.omit({ entrants: true }),
  rankBy: z.enum(RANK_BY),
  boardsAsset: z.string().regex(ASSET_NAME).optional(),
  /** In the order added. None is ever taken out. */
  versions: z.array(versionSchema),
});

export type Version = z.infer<typeof versionSchema>;
export type LeagueIndex = Omit<z.infer<typeof indexSchema>, "plan"> & { plan: Omit<Plan, "entrants"> };

export const isLeague = (folder: string) => existsSync(join(folder, LEAGUE_FILE));

export function readIndex(folder: string): LeagueIndex {
  if (!isLeague(folder))
    throw new InputError(`${folder} is no league; make one with: turneu league add ${shellWord(folder)} BOT`);
  return readStored(join(folder, LEAGUE_FILE), indexSchema, LEAGUE_FORMAT);
}

export function findVersion({ versions }: LeagueIndex, label: string): number {
  const labels = versions.map((version) => version.label);
  if (labels.includes(label)) return labels.indexOf(label);
  throw new InputError(
    `the league has no version ${quoted(label)}${didYouMean(label, labels) ?? `; its latest are ${labels.slice(-8).join(", ")}`}`,
  );
}

/** Replaces the index by what `change` makes of it, one process at a time. `play` holds another lock, and goes on meanwhile. */
export async function changeIndex(
  folder: string,
  change: (index: LeagueIndex | undefined) => LeagueIndex,
): Promise<LeagueIndex> {
  let release: (() => void) | undefined;
  for (let tries = 1; !release; tries++) {
    try {
      release = lockFolder(folder, INDEX_LOCK);
    } catch (error) {
      if (!isInputError(error) || tries === LOCK_TRIES) throw error;
      await setTimeout(50);
    }
  }
  try {
    const index = change(isLeague(folder) ? readIndex(folder) : undefined);
    replaceJson(join(folder, LEAGUE_FILE), index);
    return index;
  } finally {
    release();
  }
}
