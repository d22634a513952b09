import { join } from "node:path";
import { z } from "zod";
import { RANK_BY } from "../../games/game.ts";
import type { Assets } from "../base/assets.ts";
import { emptyLedger } from "../core/ledger.ts";
import { FORMATS, shapeOf } from "../core/tournament.ts";
import { CHECKPOINT_FORMAT, emptyFiles, ledgerFrom } from "./checkpoint.ts";
import { RUN_FILE } from "./file-names.ts";
import { expectFolder } from "./folder.ts";
import { loadStoredGame } from "./load-game.ts";
import { checkSizes, foreignCheckpoint, hasCheckpoint, readCheckpoint } from "./read-checkpoint.ts";
import { readStored } from "./read-stored.ts";
import { type Needs, recountRun } from "./recount.ts";
import { type Manifest, RUN_FORMAT, STATUSES, type StoredRun } from "./run-folder.ts";
import { assetSchema, count, idSchema, machineSchema, planSchema, requestSchema } from "./schemas.ts";

const scheduleSchema = z.object({
  format: z.enum(FORMATS),
  boards: count,
  // Every run of format 1 went by wins.
  rankBy: z.enum(RANK_BY).default("wins"),
  coverage: z.enum(["file", "deck"]).optional(),
  test: z
    .object({
      elo0: z.number(),
      elo1: z.number(),
      alpha: z.number(),
      beta: z.number(),
      require: z.enum(["stronger", "not-weaker"]).optional(),
    })
    .optional(),
});

/** Format 2 kept the path of an original that had been written over, and marked it. */
const boardsFileSchema = z
  .object({ asset: assetSchema, path: z.string().optional(), isReplaced: z.boolean().optional() })
  .transform(({ asset, path, isReplaced }) => ({ asset, path: isReplaced ? undefined : path }));

const manifestSchema: z.ZodType<Manifest> = z.object({
  format_version: z.int().min(1).max(RUN_FORMAT),
  status: z.enum(STATUSES),
  started: z.string(),
  id: idSchema,
  request: requestSchema,
  plan: planSchema,
  schedule: scheduleSchema,
  boardsFile: boardsFileSchema.optional(),
  notStarted: z.array(z.object({ strategy: z.string(), detail: z.string() })).optional(),
  versions: z.object({ turneu: z.string(), node: z.string() }),
  machines: z.array(machineSchema),
});

/** Reads a run as of its last checkpoint. It needs nothing from outside its folder. */
export async function readRun(folder: string, assets: Assets, needs: Needs = "results"): Promise<StoredRun> {
  expectFolder(folder, "run");
  const { format_version: _, plan, schedule, ...info } = readStored(join(folder, RUN_FILE), manifestSchema, RUN_FORMAT);
  const game = await loadStoredGame(folder, plan, assets);
  const files = emptyFiles(folder, info.id);
  const run: StoredRun = { kind: "run", plan, schedule, info, game, files, ledger: emptyLedger() };

  // A run can die between its manifest and its first checkpoint, and even before it has cleared the folder.
  const mayHaveDied = info.status === "running" || info.status === "failed";
  if (mayHaveDied && !hasCheckpoint(folder)) return run;
  const checkpoint = readCheckpoint(folder);
  if (checkpoint.id !== info.id) {
    if (mayHaveDied) return run;
    throw foreignCheckpoint(folder, RUN_FILE);
  }
  files.sizes = checkpoint.sizes;
  checkSizes(files, info.status === "finished");
  const ledger =
    checkpoint.format_version === CHECKPOINT_FORMAT && checkpoint.rankBy === schedule.rankBy
      ? ledgerFrom(checkpoint, shapeOf(run))
      : recountRun(run, checkpoint, needs);
  if (!ledger) throw foreignCheckpoint(folder, RUN_FILE);
  return { ...run, ledger };
}
