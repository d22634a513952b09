import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { counted, fixed } from "../../base/figures.ts";
import { jsonText } from "../../base/write-file.ts";
import { codeHashOf, type TuneRequest } from "../../session/requests/tune.ts";
import { claimFolder } from "../../session/session.ts";
import { fewestBoards } from "../../statistics/tuning/rounds.ts";
import { INPUTS_FOLDER, TUNING_FILE } from "../../store/file-names.ts";
import { replaceResults } from "../../store/out-folder.ts";
import { TUNING_FORMAT, type Tuning, type TuningManifest } from "../../store/tuning-folder.ts";
import { duelGames } from "./duels-job.ts";

export interface OpenTuning {
  tuning: Tuning;
  /** A tuning that writes nothing has no folder. */
  folder: string | undefined;
}

/** With fewer games than this, a tuning could tell nothing. */
export const fewestGames = ({ parameters, gamesPerBoard }: TuningManifest) =>
  fewestBoards(parameters.length) * gamesPerBoard;

function refuseSmallBudget({ budget, parameters }: TuneRequest, manifest: TuningManifest): void {
  if (budget.kind !== "games" || budget.games >= fewestGames(manifest)) return;
  const needed = `it takes at least ${fixed(fewestGames(manifest))}, and mostly many more`;
  throw new InputError(
    `--games ${budget.games} is too few to say anything about ${counted(parameters.length, "option")}; ${needed}`,
  );
}

/** The tuning that is resumed, or else a new one with its folder made. */
export function openTuning(request: TuneRequest): OpenTuning {
  const { start, session, plan, ranking, parameters } = request;
  if (start.kind === "resume") return start;
  const manifest: TuningManifest = {
    format_version: TUNING_FORMAT,
    id: randomUUID(),
    status: "running",
    request: start.asGiven,
    hash: codeHashOf(plan),
    refereeHash: plan.game.referee?.hash,
    boardsAsset: session.boardsFile?.boards.asset,
    game: session.game.name,
    unit: session.game.measure.unit,
    rankBy: ranking.by,
    gamesPerBoard: duelGames(request).length,
    parameters,
    spentMs: 0,
  };
  refuseSmallBudget(request, manifest);
  const tuning = { manifest, duels: [] };
  if (!start.out) return { tuning, folder: undefined };
  const folder = claimFolder(session, start.out);
  const kept = manifest.boardsAsset ? [manifest.boardsAsset] : [];
  session.assets.copyTo(join(folder, INPUTS_FOLDER), kept);
  replaceResults(folder, { [TUNING_FILE]: jsonText(manifest) }, kept);
  return { tuning, folder };
}
