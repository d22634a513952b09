import { z } from "zod";
import { machineSchema, requestSchema } from "./schemas.ts";

export const BENCH_FORMAT = 1;

const figure = z.number().nullable();

/** A row of bench.csv. docs/files.md describes each column. */
const cellsSchema = z.object({
  strategy: z.string(),
  /** The value of the option that was given as a list. */
  case: z.string().nullable(),
  games: z.number(),
  median_us: figure,
  p99_us: figure,
  mean_us: figure,
  mean_low_us: figure,
  mean_high_us: figure,
  ratio: figure,
  ratio_low: figure,
  ratio_high: figure,
  mean_regret: figure,
  forfeits: z.number(),
  rounds: z.number(),
  old_mean_us: figure,
  old_mean_regret: figure,
  verdict: z.enum(["ok", "slower", "weaker", "unclear", "failed", "new", "missing"]).nullable(),
  method: z.enum(["side-by-side", "calibrated"]).nullable(),
  problem: z.string().nullable(),
  first_pass_us: figure.default(null),
  old_first_pass_us: figure.default(null),
  first_ratio: figure.default(null),
  first_ratio_low: figure.default(null),
  first_ratio_high: figure.default(null),
  /** The verdict of each of the gate's two checks, if it was made. */
  speed: z.enum(["ok", "slower", "unclear", "failed"]).nullable().default(null),
  strength: z.enum(["ok", "weaker", "failed"]).nullable().default(null),
  /** What the check of strength did and found. */
  strength_detail: z.string().nullable().default(null),
  same_moves: z.boolean().nullable().default(null),
  keeps_work: z.boolean().nullable().default(null),
  /** The commit of an entrant from git, and the first line of its message. */
  commit: z.string().nullable().default(null),
  subject: z.string().nullable().default(null),
  /**
   * In a history, these give the time divided by that of the commit before, and the changes that are beyond the noise.
   */
  step_ratio: figure.default(null),
  time_step: z.enum(["slower", "faster"]).nullable().default(null),
  regret_step: z.enum(["worse", "better"]).nullable().default(null),
});

/** A function's own time in a game, before and now. */
const functionSchema = z.object({
  name: z.string(),
  file: z.string(),
  line: z.number(),
  old_us: z.number(),
  new_us: z.number(),
});

/** A position in which two versions choose differently. The costs need a solver. */
const differenceSchema = z.object({
  board: z.record(z.string(), z.unknown()),
  seat: z.string().nullable(),
  opponent: z.string().nullable(),
  /** The moves of all players before it. */
  moves: z.array(z.string()),
  position: z.string(),
  move: z.string(),
  other_move: z.string(),
  cost: figure,
  other_cost: figure,
  /** Older files lack this. */
  cost_unit: z.string().optional(),
});

const rowSchema = cellsSchema.extend({
  slower_functions: z.array(functionSchema).optional(),
  difference: differenceSchema.optional(),
});

/** This describes the contents of bench.json. */
export const benchSchema = z.object({
  format_version: z.literal(BENCH_FORMAT),
  /** False if a subject regressed or failed. */
  passed: z.boolean(),
  game: z.string(),
  boards: z.number(),
  /** The option that was given as a list. */
  varied: z.string().nullable(),
  /**
   * This is the slowdown that counts as a regression, as a share. It is null unless there was a version to compare
   * with.
   */
  threshold: figure,
  /** The commit that a gate has compared with. */
  against: z.object({ hash: z.string(), subject: z.string() }).optional(),
  request: requestSchema,
  machine: machineSchema,
  results: z.array(rowSchema),
});

export type BenchRow = z.infer<typeof rowSchema>;
export type BenchColumn = keyof z.infer<typeof cellsSchema>;
export type SlowerFunction = z.infer<typeof functionSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type StoredBench = z.infer<typeof benchSchema>;

export const BENCH_COLUMNS = Object.keys(cellsSchema.shape) as BenchColumn[];

export function emptyRow(strategy: string): BenchRow {
  const nulls = Object.fromEntries(BENCH_COLUMNS.map((column) => [column, null]));
  return { ...nulls, strategy, games: 0, forfeits: 0, rounds: 0 } as BenchRow;
}
