import { z } from "zod";
import { machineSchema, requestSchema } from "./schemas.ts";

export const BENCH_FORMAT = 1;

const figure = z.number().nullable();

/** A row of bench.csv. docs/files.md describes each column. */
const rowSchema = z.object({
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
});

/** bench.json */
export const benchSchema = z.object({
  format_version: z.literal(BENCH_FORMAT),
  /** False if a subject regressed or failed. */
  passed: z.boolean(),
  game: z.string(),
  boards: z.number(),
  /** The option that was given as a list. */
  varied: z.string().nullable(),
  /** As a share; only against a baseline. */
  threshold: figure,
  request: requestSchema,
  machine: machineSchema,
  results: z.array(rowSchema),
});

export type BenchRow = z.infer<typeof rowSchema>;
export type StoredBench = z.infer<typeof benchSchema>;

export const BENCH_COLUMNS = Object.keys(rowSchema.shape);

export function emptyRow(strategy: string): BenchRow {
  const nulls = Object.fromEntries(BENCH_COLUMNS.map((column) => [column, null]));
  return { ...nulls, strategy, games: 0, forfeits: 0, rounds: 0 } as BenchRow;
}
