import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import { useDataNames } from "../core/reported-data.ts";
import { CHECKPOINT_FORMAT, type Checkpoint, type GameFiles } from "./checkpoint.ts";
import { CHECKPOINT_FILE, STREAMS } from "./file-names.ts";
import { damaged, readStored } from "./read-stored.ts";
import { count, idSchema } from "./schemas.ts";

/**
 * A league's checkpoint may hold a hundred thousand numbers, and checking each with a schema would dominate the
 * reading.
 */
const numbers = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((cell) => typeof cell === "number"),
  "not a list of numbers",
);
const namedNumbers = z.record(z.string(), z.number());
const distinct = z.object({ boards: numbers, games: numbers });

const faultSchema = z.object({
  reason: z.enum(["illegal", "timeout", "crash"]),
  detail: z.string(),
  output: z.string().optional(),
  rule: z.string().optional(),
  game: count,
  board: count,
  entrant: count,
  opponent: count.optional(),
  move: count,
});

const reportedDataSchema = z.object({
  names: z.object({ game: z.array(z.string()), seat: z.array(z.string()) }),
  bins: z.array(
    z.array(z.object({ low: z.number(), high: z.number(), boards: count, sums: z.record(z.string(), numbers) })),
  ),
  seatSums: z.array(z.record(z.string(), z.tuple([z.number(), count]))),
  pending: z.array(
    z.object({
      forfeits: count,
      seats: z.array(
        z.object({ entrant: count, score: z.number(), regret: z.number(), ms: z.number(), luck: z.number() }),
      ),
      data: z.object({ game: namedNumbers, seats: z.array(namedNumbers) }).optional(),
    }),
  ),
});

const matchSchema = z.object({ versions: z.array(count), boards: count, worth: numbers });

const inEveryFormat = z.object({
  id: idSchema,
  games: count,
  sizes: z.object({ "games.csv": count, "boards.csv": count, "faults.csv": count, "more-moves.csv": count.default(0) }),
  stages: z.array(z.record(z.string(), numbers)),
  firstFaults: z.array(faultSchema),
});

const currentSchema = inEveryFormat.extend({
  format_version: z.literal(CHECKPOINT_FORMAT),
  rankBy: z.enum(RANK_BY),
  distinct,
  openBoard: z.object({ games: z.array(z.array(count)), cells: numbers }),
  reportedData: reportedDataSchema,
  pairs: z.object({
    counts: z.array(count).length(5),
    worth: numbers,
    extremes: numbers,
    outermost: z.array(z.object({ low: numbers, high: numbers })),
    forfeits: z.array(count).length(3),
  }),
  matches: z.array(matchSchema),
  widening: z.object({ names: reportedDataSchema.shape.names, size: count }).optional(),
});

/** Only what the rows cannot tell is read from an older format. Format 1 did not count distinct boards. */
const olderSchema = inEveryFormat.extend({ format_version: z.literal([1, 2]), distinct: distinct.optional() });

export type OlderCheckpoint = z.infer<typeof olderSchema>;
export type AnyCheckpoint = Checkpoint | OlderCheckpoint;

const checkpointSchema: z.ZodType<AnyCheckpoint> = z.discriminatedUnion("format_version", [currentSchema, olderSchema]);

export const hasCheckpoint = (folder: string) => existsSync(join(folder, CHECKPOINT_FILE));

export function readCheckpoint(folder: string): AnyCheckpoint {
  const checkpoint = readStored(join(folder, CHECKPOINT_FILE), checkpointSchema, CHECKPOINT_FORMAT);
  if (checkpoint.format_version !== CHECKPOINT_FORMAT || !checkpoint.widening) return checkpoint;
  // The writer was about to add columns to games.csv, and the size of that file tells whether it got that far.
  const { names, size } = checkpoint.widening;
  if (statSync(join(folder, "games.csv"), { throwIfNoEntry: false })?.size === size) {
    checkpoint.sizes["games.csv"] = size;
    useDataNames(checkpoint.reportedData, names);
  }
  return checkpoint;
}

export function foreignCheckpoint(folder: string, mainFile: string): InputError {
  return damaged(join(folder, CHECKPOINT_FILE), `it does not belong to this ${mainFile}`);
}

/** The files must hold all that the checkpoint counts, and those of a finished run no more. */
export function checkSizes({ folder, sizes }: GameFiles, isFinished: boolean): void {
  for (const name of STREAMS) {
    const path = join(folder, name);
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined && sizes[name] === 0) continue;
    if (size === undefined) throw new InputError(`${path} is missing`);
    if (size < sizes[name] || (size > sizes[name] && isFinished)) {
      throw damaged(path, `it has ${size} bytes, and the run wrote ${sizes[name]}`);
    }
  }
}
