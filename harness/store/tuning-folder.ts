import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import { DUELS_FILE, TUNING_FILE } from "./file-names.ts";
import { expectFolder } from "./folder.ts";
import { damaged, readStored } from "./read-stored.ts";
import { assetSchema, count, texts } from "./schemas.ts";

export const TUNING_FORMAT = 2;

const point = z.array(count);

/** An option to tune. */
const parameterSchema = z.object({
  name: z.string(),
  /** The values that it may take, as text. A point names one by its place here. */
  values: z.array(z.string()),
  size: count,
  /** Where each value lies in the range, from 0 to 1. Listed values have no order, and no positions. */
  positions: z.array(z.number()).optional(),
  isLog: z.boolean(),
  /** The value that the bot had before. It may lie between two values, or outside them all. */
  before: z.string(),
  /** A source has a default that turneu does not know, so the bot from before is the one without this option. */
  isLeftOutBefore: z.boolean().optional(),
  start: count,
  /** After a change of range, these are the places of the values that lie within the new one. */
  open: z.array(count).optional(),
});

/** The contents of tuning.json. */
const tuningSchema = z.object({
  format_version: z.int().min(1).max(TUNING_FORMAT),
  /** The first line of duels.jsonl repeats this. */
  id: z.string(),
  status: z.enum(["running", "checking", "finished"]),
  request: z.object({
    bot: z.string(),
    params: z.array(z.string()),
    against: z.array(z.string()),
    starts: z.array(z.string()),
    settings: texts,
    cwd: z.string(),
  }),
  /** This changes with the code of the bot, its opponents or the game. */
  hash: z.string(),
  refereeHash: z.string().optional(),
  boardsAsset: assetSchema.optional(),
  game: z.string(),
  unit: z.string(),
  rankBy: z.enum(RANK_BY),
  gamesPerBoard: count,
  parameters: z.array(parameterSchema),
  /** How much of the time of --for has been used. */
  spentMs: z.number(),
  /** What had been played when the budget was last raised. */
  earlier: z.object({ rounds: count, boards: count }).optional(),
  /** The best point is stored once the duels are over. */
  best: point.optional(),
});

const duelSchema = z.object({
  round: count,
  points: z.tuple([point, point]),
  boards: count,
  lead: z.number().nullable(),
  forfeits: z.tuple([count, count]),
  /** The range of the finished results in the tuning so far, by which forfeits were charged. */
  extremes: z.array(z.number()).length(2).optional(),
  /** The first fault of either candidate. */
  fault: z.string().optional(),
});

export type TuningManifest = z.infer<typeof tuningSchema>;

export type Parameter = z.infer<typeof parameterSchema>;
export type PlayedDuel = z.infer<typeof duelSchema>;

export interface Tuning {
  manifest: TuningManifest;
  duels: PlayedDuel[];
}

/** A duel is stored with its candidates' values, which stay right when a range changes. Format 1 has their places. */
const storedDuelSchema = duelSchema
  .partial({ points: true })
  .extend({ values: z.array(z.array(z.string())).length(2).optional() });

export function duelLine({ points, ...duel }: PlayedDuel, { parameters }: TuningManifest): string {
  const values = points.map((places) => places.map((place, i) => parameters[i].values[place]));
  return `${JSON.stringify({ values, ...duel })}\n`;
}

function parseDuel(line: string, { parameters }: TuningManifest): PlayedDuel | undefined {
  const fits = (places: number[]) =>
    places.length === parameters.length && places.every((place, i) => place < parameters[i].size);
  try {
    const { values, ...stored } = storedDuelSchema.parse(JSON.parse(line));
    const points =
      values?.map((candidate) => candidate.map((text, i) => parameters[i].values.indexOf(text))) ?? stored.points;
    const duel = duelSchema.parse({ ...stored, points });
    return duel.points.every(fits) ? duel : undefined;
  } catch {
    return undefined;
  }
}

function readDuels(path: string, manifest: TuningManifest): PlayedDuel[] {
  if (!existsSync(path)) return [];
  // What follows the last line end is empty, or else a line that a kill has torn.
  const [id, ...lines] = readFileSync(path, "utf8").split(/\r?\n/).slice(0, -1);
  if (id !== JSON.stringify(manifest.id)) return [];
  return lines.map((line, i) => {
    const duel = parseDuel(line, manifest);
    if (!duel) throw damaged(path, `line ${i + 2} is no duel of this tuning`);
    return duel;
  });
}

/**
 * Format 1 left forfeits out of a duel's lead. Its tuner put the side with more forfeits behind by twice the root mean
 * square of all leads, and this does the same to the stored duels.
 */
function withForfeitsCharged(duels: PlayedDuel[]): PlayedDuel[] {
  const usualLead = Math.sqrt(duels.reduce((sum, { lead }) => sum + (lead ?? 0) ** 2, 0) / duels.length) || 1;
  return duels.map((duel) => {
    const [own, other] = duel.forfeits;
    return own === other ? duel : { ...duel, lead: 2 * usualLead * Math.sign(other - own) };
  });
}

export function readTuning(folder: string): Tuning {
  expectFolder(folder, "tuning");
  const manifest = readStored(join(folder, TUNING_FILE), tuningSchema, TUNING_FORMAT);
  const duelsPath = join(folder, DUELS_FILE);
  const duels = readDuels(duelsPath, manifest);
  if (manifest.status !== "running" && duels.length === 0) {
    throw damaged(duelsPath, `it does not belong to this ${TUNING_FILE}`);
  }
  const leavesForfeitsOut = manifest.format_version === 1 && manifest.rankBy !== "wins";
  return {
    manifest: { ...manifest, format_version: TUNING_FORMAT },
    duels: leavesForfeitsOut ? withForfeitsCharged(duels) : duels,
  };
}
