import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import type { Assets } from "../../base/assets.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import { replaceJson } from "../../base/write-file.ts";
import type { OpenGame } from "../../core/open-game.ts";
import { generatedBoards, usualEntrants } from "../../core/open-game.ts";
import { readBoardsFile, warnOfUnusedFlags } from "../../session/choose-boards.ts";
import { chooseGame } from "../../session/choose-game.ts";
import { outRequestOf } from "../../session/choose-out.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import { makePlan, parseSpecs, readLimits } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import { objectSpec } from "../../session/spec.ts";
import { INPUTS_FOLDER, MANIFEST_FILE, newManifest, type Schedule, storedAssets } from "../../store/manifest.ts";
import { checkOutFolder, claimOutFolder, isReplacedIn } from "../../store/out-folder.ts";
import type { Run } from "../../store/progress.ts";
import { noProgress } from "../../store/progress.ts";
import type { Hooks } from "./play-stages.ts";
import { type Command, FLAGS, readSchedule } from "./schedule.ts";

/** A run whose input is all checked. Nothing is written until `open`, which returns with the folder locked. */
export interface PendingRun {
  run: Run;
  /** Returns the function that frees the folder. */
  open(): () => void;
  /** For a run that will not be opened after all. */
  abandon?(): void;
}

function checkCount(entrants: number, { format }: Schedule, { name, players }: OpenGame): void {
  if (format === "compare" && (entrants < 2 || entrants > Math.max(2, players + 1) || (players <= 2 && entrants > 2))) {
    throw new InputError(
      `compare takes two entrants${players > 2 ? `, and up to ${players - 1} others for them to play against` : ""}, not ${entrants}`,
    );
  }
  if (entrants === 0) throw new InputError("name the entrants: this game has no built-in strategies");
  if (players > 2 && format === "knockout")
    throw new InputError(`a knockout is of matches between two, and ${name} seats ${players}; use a round robin`);
  if (players > 2 && format !== "compare" && entrants < players) {
    throw new InputError(
      `${name} has ${players} seats, and there ${entrants === 1 ? "is 1 entrant" : `are ${entrants} entrants`}; add others, or enter one again under a label, as in copy=ENTRANT`,
    );
  }
  if (entrants === 1 && (players === 2 || format !== "round-robin")) {
    throw new InputError(`a ${format} needs at least two entrants; add an opponent, such as random`);
  }
}

export async function newRun(
  command: Command,
  entrants: unknown,
  given: Given,
  assets: Assets,
  hooks: Hooks,
): Promise<PendingRun> {
  const game = await chooseGame(given, FLAGS[command], assets, hooks);
  const { boardsFile, maxTimeouts } = readSettings(FLAGS[command], given);
  const named = parseSpecs(entrants);
  const specs = named.length > 0 || command === "compare" ? named : parseSpecs(usualEntrants(game));
  const boards = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game, assets, given);
  const schedule = readSchedule(command, given, game, boards?.length);
  checkCount(specs.length, schedule, game);
  const outRequest = outRequestOf(given);
  checkOutFolder(outRequest);
  const plan = await makePlan(game, specs, given, readLimits(given, game, maxTimeouts), assets, hooks);
  // With nobody else named, both are measured against copies of the second.
  if (command === "compare" && game.players > 2 && specs.length === 2)
    plan.entrants.push({ ...plan.entrants[1], label: `${plan.entrants[1].label} (the others)` });
  await prepareFor(game, plan, boards ?? generatedBoards(game), assets, hooks);

  if (boards) warnOfUnusedFlags(boards, given, game, hooks);
  const usesPaths = boards || plan.game.file || plan.entrants.some(({ source }) => source.kind !== "built-in");
  const request = {
    entrants: (entrants as unknown[]).map((entrant, i) =>
      typeof entrant === "string" ? entrant : objectSpec(entrant as object, i + 1).text,
    ),
    settings: lastingSettings(given),
    cwd: usesPaths ? process.cwd() : undefined,
  };
  const storedBoards = boards && {
    path: boardsFile as string,
    asset: boards.asset,
    isReplaced: isReplacedIn(outRequest?.out, boardsFile as string) || undefined,
  };
  const manifest = newManifest(request, plan, schedule, storedBoards);
  const run: Run = { folder: null, manifest, game, boards, progress: noProgress() };
  return {
    run,
    open() {
      if (!outRequest) return () => {};
      const { path, release } = claimOutFolder(outRequest);
      try {
        assets.copyTo(join(path, INPUTS_FOLDER), storedAssets(manifest));
        // This is the moment at which the folder becomes the new run's, and from it on that can be resumed.
        replaceJson(join(path, MANIFEST_FILE), manifest);
      } catch (error) {
        release();
        throw error;
      }
      run.folder = path;
      return release;
    },
  };
}
