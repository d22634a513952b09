// The parts that several stored files have in common.

import { z } from "zod";
import { ASSET_NAME } from "../base/assets.ts";
import type { Machine } from "../base/version.ts";
import type { Plan } from "../core/plan.ts";
import { LARGE_SEED } from "../core/seeds.ts";

export const texts = z.record(z.string(), z.string());
export const count = z.int().nonnegative();
export const assetSchema = z.string().regex(ASSET_NAME);
/** A run that was begun in format 1 has no id, and neither has its checkpoint. */
export const idSchema = z.string().default("");

const code = z.object({
  asset: assetSchema,
  home: z.string(),
  data: z.array(z.string()),
  cwd: z.object({ fromHome: z.string(), original: z.string(), isInTree: z.boolean().optional() }).optional(),
  carried: z.record(z.string(), assetSchema).optional(),
});

const program = z.object({
  command: z.string(),
  cwd: z.string(),
  carried: z.record(z.string(), assetSchema).optional(),
  built: z
    .object({ files: z.record(z.string(), assetSchema), entry: z.string(), original: z.string().optional() })
    .optional(),
  isConfined: z.boolean().optional(),
});

export const entrantSchema = z.object({
  label: z.string(),
  spec: z.string(),
  hash: z.string(),
  importsHash: z.string().optional(),
  git: z.object({ hash: z.string(), subject: z.string() }).optional(),
  isSubmission: z.boolean().optional(),
  source: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("built-in"), name: z.string(), options: texts }),
    z.object({ kind: z.literal("module"), code, options: texts, isConfined: z.boolean().optional() }),
    program.extend({ kind: z.literal("program"), options: texts.optional() }),
    z.object({ kind: z.literal("bogdan"), asset: assetSchema }),
    z.object({ kind: z.literal("object"), index: count, options: texts.optional() }),
  ]),
});

export const planShape = z.object({
  game: z.object({
    name: z.string(),
    file: z.object({ spec: z.string(), hash: z.string(), code }).optional(),
    referee: program.extend({ hash: z.string().optional(), origin: program.optional() }).optional(),
    isObject: z.boolean().optional(),
    options: texts,
    files: z.record(z.string(), assetSchema),
    bands: z.record(z.string(), z.array(z.number())).optional(),
  }),
  seed: z.union([count, z.string().regex(LARGE_SEED)]),
  entrants: z.array(entrantSchema),
  limits: z.object({
    moveTimeMs: count,
    setupTimeMs: count.optional(),
    bank: z.object({ startMs: count, incrementMs: count, mostMs: count.optional() }).optional(),
    startUpMs: count.optional(),
    gameTimeMs: count.optional(),
    memoryBytes: count.optional(),
    isolate: z.boolean(),
    maxTimeouts: count,
  }),
  csv: z.object({ delimiter: z.string().length(1), bom: z.boolean(), decimal: z.literal(",").optional() }),
});

export const planSchema: z.ZodType<Plan> = planShape;

export const machineSchema: z.ZodType<Machine> = z.object({
  name: z.string().optional(),
  cpu: z.string(),
  cores: count,
  platform: z.string(),
  node: z.string(),
});

export const requestSchema = z.object({
  entrants: z.array(z.string()),
  against: z.array(z.string()).optional(),
  settings: texts,
  cwd: z.string().optional(),
});
