import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { RANK_BY } from "../../../games/game.ts";
import { InputError } from "../../../games/input-error.ts";
import { ASSET_NAME } from "../../base/assets.ts";
import { DUELS_FILE, TUNING_FILE } from "../../store/out-folder.ts";
import { damaged, readStored } from "../../store/read-stored.ts";
import type { PlayedDuel } from "./play-duels.ts";

export const TUNING_FORMAT = 1;
export const CHECK_FOLDER = "check";

const count = z.int().nonnegative();
const point = z.array(count);

/** tuning.json */
const tuningSchema = z.object({
  format_version: z.literal(TUNING_FORMAT),
  /** The first line of its duels has the same. */
  id: z.string(),
  status: z.enum(["running", "checking", "finished"]),
  request: z.object({
    bot: z.string(),
    params: z.array(z.string()),
    against: z.array(z.string()),
    starts: z.array(z.string()),
    settings: z.record(z.string(), z.string()),
    cwd: z.string(),
  }),
  /** Changes with the code of the bot, its opponents or the game. */
  hash: z.string(),
  boardsAsset: z.string().regex(ASSET_NAME).optional(),
  game: z.string(),
  unit: z.string(),
  rankBy: z.enum(RANK_BY),
  gamesPerBoard: count,
  parameters: z.array(
    z.object({
      name: z.string(),
      values: z.array(z.string()),
      size: count,
      positions: z.array(z.number()).optional(),
      isLog: z.boolean(),
      before: z.string(),
      start: count,
    }),
  ),
  /** Under --for. */
  spentMs: z.number(),
  /** Once the tuning itself is over. */
  best: point.optional(),
});

const duelSchema = z.object({
  round: count,
  points: z.tuple([point, point]),
  boards: count,
  lead: z.number().nullable(),
  forfeits: z.tuple([count, count]),
  fault: z.string().optional(),
});

export type TuningManifest = z.infer<typeof tuningSchema>;

export interface Tuning {
  manifest: TuningManifest;
  duels: PlayedDuel[];
}

/** A last line that a kill has torn does not count. */
export function readTuning(folder: string): Tuning {
  const [path, duelsPath] = [TUNING_FILE, DUELS_FILE].map((name) => join(folder, name));
  if (!existsSync(path)) throw new InputError(`${folder} is not the folder of a tuning: there is no ${path}`);
  const manifest = readStored(path, tuningSchema, TUNING_FORMAT);
  const [id, ...lines] = existsSync(duelsPath) ? readFileSync(duelsPath, "utf8").split(/\r?\n/).slice(0, -1) : [];
  const fits = (places: number[]) =>
    places.length === manifest.parameters.length && places.every((place, i) => place < manifest.parameters[i].size);
  const duels = (id === JSON.stringify(manifest.id) ? lines : []).map((line, i) => {
    try {
      const duel = duelSchema.parse(JSON.parse(line));
      if (duel.points.every(fits)) return duel;
    } catch {
      // Told below.
    }
    throw damaged(duelsPath, `line ${i + 2} is no duel of this tuning`);
  });
  if (manifest.status !== "running" && duels.length === 0)
    throw damaged(duelsPath, `it does not belong to this ${TUNING_FILE}`);
  return { manifest, duels };
}
