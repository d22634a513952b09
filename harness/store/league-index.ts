import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import { InputError, kindOf, quoted } from "../../games/input-error.ts";
import { didYouMean } from "../base/nearest.ts";
import { replaceJson } from "../base/write-file.ts";
import type { Plan } from "../core/plan.ts";
import { LEAGUE_FILE } from "./file-names.ts";
import { expectFolder, holds } from "./folder.ts";
import { lockFolder } from "./lock.ts";
import { readStored } from "./read-stored.ts";
import { assetSchema, entrantSchema, planShape, texts } from "./schemas.ts";

export const LEAGUE_FORMAT = 2;
const INDEX_LOCK = "league.lock";
const LOCK_TRIES = 200;
const LOCK_WAIT_MS = 50;

const versionSchema = entrantSchema.extend({
  added: z.string(),
  note: z.string().optional(),
  commit: z.string().optional(),
  /** A module's own files by their paths, the entry first, for writing them out again. */
  sources: z.array(z.tuple([z.string(), assetSchema])).optional(),
  isRetired: z.boolean(),
});

/** league.json says what is played, and by whom. The games are beside it, in the same files that a run has. */
const indexSchema = z.object({
  // Format 2 only adds large seeds and frozen referees, so an older index needs no change.
  format_version: z
    .int()
    .min(1)
    .max(LEAGUE_FORMAT)
    .transform(() => LEAGUE_FORMAT),
  id: z.string(),
  /** The flags of the first `add`. */
  settings: texts,
  plan: planShape.omit({ entrants: true }),
  rankBy: z.enum(RANK_BY),
  boardsAsset: assetSchema.optional(),
  /** The versions stand in the order in which they were added, and none is ever taken out. */
  versions: z.array(versionSchema),
});

export type Version = z.infer<typeof versionSchema>;
export type LeagueIndex = Omit<z.infer<typeof indexSchema>, "plan"> & { plan: Omit<Plan, "entrants"> };

/** The versions that are not retired. */
export const activeIn = ({ versions }: LeagueIndex) =>
  [...versions.keys()].filter((version) => !versions[version].isRetired);

export function readIndex(folder: string): LeagueIndex {
  expectFolder(folder, "league");
  return readStored(join(folder, LEAGUE_FILE), indexSchema, LEAGUE_FORMAT);
}

export function findVersion({ versions }: LeagueIndex, label: string): number {
  const labels = versions.map((version) => version.label);
  if (labels.includes(label)) return labels.indexOf(label);
  throw new InputError(
    `the league has no version ${quoted(label)}${didYouMean(label, labels) ?? `; its latest are ${labels.slice(-8).join(", ")}`}`,
  );
}

/** Waits for another process that is changing the index. */
async function lockIndex(folder: string): Promise<() => void> {
  for (let tries = 1; ; tries++) {
    try {
      return lockFolder(folder, INDEX_LOCK);
    } catch (error) {
      if (kindOf(error) !== "folder-in-use" || tries === LOCK_TRIES) throw error;
      await setTimeout(LOCK_WAIT_MS);
    }
  }
}

/**
 * Replaces the index by what `change` makes of it, one process at a time. `league play` holds a different lock, so it
 * can go on meanwhile.
 */
export async function changeIndex(
  folder: string,
  change: (index: LeagueIndex | undefined) => LeagueIndex,
): Promise<LeagueIndex> {
  const release = await lockIndex(folder);
  try {
    const index = change(holds(folder, "league") ? readIndex(folder) : undefined);
    replaceJson(join(folder, LEAGUE_FILE), index);
    return index;
  } finally {
    release();
  }
}
