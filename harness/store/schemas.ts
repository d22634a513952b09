import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import { ASSET_NAME } from "../base/assets.ts";
import type { Machine } from "../base/version.ts";
import type { Plan } from "../core/plan.ts";
import { type Checkpoint, FORMATS, type Manifest, RUN_FORMAT, STATUSES } from "./manifest.ts";

const texts = z.record(z.string(), z.string());
const count = z.int().nonnegative();
/** A league has a hundred thousand of these, and a schema for each would take longer than all else. */
const numbers = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((cell) => typeof cell === "number"),
  "not a list of numbers",
);
const asset = z.string().regex(ASSET_NAME);
const code = z.object({
  asset,
  home: z.string(),
  data: z.array(z.string()),
  carried: z.record(z.string(), asset).optional(),
});

export const entrantSchema = z.object({
  label: z.string(),
  spec: z.string(),
  hash: z.string(),
  source: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("built-in"), name: z.string(), options: texts }),
    z.object({ kind: z.literal("module"), code, options: texts }),
    z.object({
      kind: z.literal("program"),
      command: z.string(),
      cwd: z.string(),
      options: texts.optional(),
      carried: z.record(z.string(), asset).optional(),
    }),
    z.object({ kind: z.literal("bogdan"), asset }),
    z.object({ kind: z.literal("object"), index: count }),
  ]),
});

export const planShape = z.object({
  game: z.object({
    name: z.string(),
    file: z.object({ spec: z.string(), hash: z.string(), code }).optional(),
    referee: z
      .object({
        command: z.string(),
        cwd: z.string(),
        reported: z.object({ traits: z.array(z.string()), seatData: z.array(z.string()) }).optional(),
      })
      .optional(),
    isObject: z.boolean().optional(),
    options: texts,
    files: z.record(z.string(), asset),
    bands: z.record(z.string(), z.array(z.number())).optional(),
  }),
  seed: count,
  entrants: z.array(entrantSchema),
  limits: z.object({
    moveTimeMs: count,
    setupTimeMs: count.optional(),
    bank: z.object({ startMs: count, incrementMs: count, mostMs: count.optional() }).optional(),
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

export const requestSchema = z.object({ entrants: z.array(z.string()), settings: texts, cwd: z.string().optional() });

export const manifestSchema: z.ZodType<Manifest> = z.object({
  format_version: z.int().min(1).max(RUN_FORMAT),
  status: z.enum(STATUSES),
  started: z.string(),
  id: z.string().optional(),
  request: requestSchema,
  plan: planSchema,
  schedule: z.object({
    format: z.enum(FORMATS),
    boards: count,
    rankBy: z.enum(RANK_BY).optional(),
    test: z
      .object({
        elo0: z.number(),
        elo1: z.number(),
        alpha: z.number(),
        beta: z.number(),
        require: z.enum(["stronger", "not-weaker"]).optional(),
      })
      .optional(),
  }),
  boardsFile: z.object({ path: z.string(), asset, isReplaced: z.boolean().optional() }).optional(),
  versions: z.object({ turneu: z.string(), node: z.string() }),
  machines: z.array(machineSchema),
});

export const checkpointSchema: z.ZodType<Checkpoint> = z.object({
  format_version: z.int().min(1).max(RUN_FORMAT),
  games: count,
  sizes: z.object({ "games.csv": count, "boards.csv": count, "faults.csv": count }),
  stages: z.array(z.record(z.string(), numbers)),
  id: z.string().optional(),
  matches: z
    .array(
      z.object({
        versions: z.array(count),
        boards: count,
        halfPoints: numbers,
        results: numbers,
        products: numbers,
        scores: numbers,
        squares: numbers,
        finished: numbers,
      }),
    )
    .optional(),
  openBoard: z.array(z.number()).optional(),
  distinct: z.object({ boards: z.array(count), games: z.array(count) }).optional(),
  firstFaults: z.array(
    z.object({
      reason: z.enum(["illegal", "timeout", "crash"]),
      detail: z.string(),
      output: z.string().optional(),
      rule: z.string().optional(),
      game: count,
      board: count,
      entrant: count,
      opponent: count.optional(),
      move: count,
    }),
  ),
});
