import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../games/input-error.ts";
import type { Assets } from "../base/assets.ts";
import { jsonText } from "../base/write-file.ts";
import { entrantAssets } from "../core/plan.ts";
import { BASELINE_FILE, INPUTS_FOLDER } from "./file-names.ts";
import { replaceResults } from "./out-folder.ts";
import { readStored } from "./read-stored.ts";
import { entrantSchema, machineSchema, requestSchema } from "./schemas.ts";

export const BASELINE_FORMAT = 1;

const measuredSchema = z.object({
  label: z.string(),
  mean_us: z.number().nullable(),
  mean_regret: z.number().nullable(),
  /** Half the width of the mean's interval, as a share of it. */
  blur: z.number(),
  /** Each board's index, and its games' milliseconds. */
  times: z.array(z.tuple([z.int(), z.array(z.number())])),
  /** Each board's milliseconds in the first pass. Early baselines have none. */
  first: z.array(z.number()).default([]),
  losses: z.array(z.array(z.number().nullable())),
});

const baselineSchema = z.object({
  format_version: z.literal(BASELINE_FORMAT),
  saved: z.string(),
  /** The settings are those that decide the boards. */
  request: requestSchema,
  turneu: z.string(),
  machine: machineSchema,
  calibration_ms: z.number().positive(),
  subjects: z.array(entrantSchema.extend({ isSolver: z.boolean().optional() })),
  /** A course holds what was measured on one set of boards. */
  courses: z.array(z.object({ boards_hash: z.string(), measured: z.array(measuredSchema) })).min(1),
});

export type Measured = z.infer<typeof measuredSchema>;
export type Baseline = z.infer<typeof baselineSchema>;

/** Reads a baseline, and copies the code that it has saved into `assets`. */
export function readBaseline(folder: string, assets: Assets): Baseline {
  const path = join(folder, BASELINE_FILE);
  if (!existsSync(path)) throw new InputError(`--against: there is no baseline at ${path}; make one with --save`);
  const baseline = readStored(path, baselineSchema, BASELINE_FORMAT);
  assets.copyFrom(join(folder, INPUTS_FOLDER), entrantAssets(baseline.subjects));
  return baseline;
}

/** Saves the baseline together with the results' `files`, in the place of any old one. */
export function writeBaseline(folder: string, baseline: Baseline, assets: Assets, files: Record<string, string>): void {
  const { subjects } = baseline;
  assets.copyTo(join(folder, INPUTS_FOLDER), entrantAssets(subjects));
  replaceResults(folder, { [BASELINE_FILE]: jsonText(baseline), ...files }, entrantAssets(subjects));
}
