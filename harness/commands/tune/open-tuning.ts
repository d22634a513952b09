import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { type Assets, contentHash } from "../../base/assets.ts";
import { counted, fixed } from "../../base/figures.ts";
import type { Given } from "../../base/settings.ts";
import { flagOf, readSettings } from "../../base/settings.ts";
import { jsonText } from "../../base/write-file.ts";
import { outRequestOf } from "../../session/choose-out.ts";
import { TUNE_FLAGS, USUAL_TUNING_GAMES } from "../../session/command-flags.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import type { Warner } from "../../session/make-plan.ts";
import { objectSpec } from "../../session/spec.ts";
import { fewestBoards } from "../../statistics/tuning/rounds.ts";
import { lockFolder } from "../../store/lock.ts";
import { INPUTS_FOLDER } from "../../store/manifest.ts";
import type { OutFolder } from "../../store/out-folder.ts";
import { checkOutFolder, claimOutFolder, replaceResults, TUNING_FILE } from "../../store/out-folder.ts";
import { duelSeatings } from "./play-duels.ts";
import type { Setup, TuneRequest } from "./setup.ts";
import { setUpTuning } from "./setup.ts";
import type { Tuning, TuningManifest } from "./tuning-folder.ts";
import { readTuning, TUNING_FORMAT } from "./tuning-folder.ts";

const ADJUSTABLE = ["moveTime", "time", "setupTime", "gameTime", "memory", "isolate"];

export interface OpenTuning {
  request: TuneRequest;
  setup: Setup;
  tuning: Tuning;
  /** Makes and locks the folder, if one is wanted. */
  claim(): OutFolder | undefined;
}

const hashOf = ({ plan }: Setup) =>
  contentHash(JSON.stringify([plan.game.file?.hash, plan.game.files, plan.entrants.map(({ hash }) => hash)]));
const textOfBot = (bot: unknown) => (typeof bot === "string" ? bot : objectSpec(bot as object, 1).text);

/** The boards that a tuning has to spend, or undefined under --for. */
export function budgetOf({ parameters, gamesPerBoard }: TuningManifest, given: Given): number | undefined {
  const { games = USUAL_TUNING_GAMES, for: ms } = readSettings(TUNE_FLAGS, given);
  if (ms !== undefined && given.games !== undefined) throw new InputError("give --games or --for, not both");
  const fewest = fewestBoards(parameters.length) * gamesPerBoard;
  if (ms === undefined && games < fewest) {
    throw new InputError(
      `--games ${games} is too few to say anything about ${counted(parameters.length, "option")}; it takes at least ${fixed(fewest)}, and mostly many more`,
    );
  }
  return ms === undefined ? Math.floor(games / gamesPerBoard) : undefined;
}

export async function newTuning(request: TuneRequest, assets: Assets, warner: Warner): Promise<OpenTuning> {
  const { bot, params, against, starts, given } = request;
  const outRequest = outRequestOf(given);
  checkOutFolder(outRequest);
  const setup = await setUpTuning(request, assets, warner);
  const manifest: TuningManifest = {
    format_version: TUNING_FORMAT,
    id: randomUUID(),
    status: "running",
    request: {
      bot: textOfBot(bot),
      params,
      against: against.map(textOfBot),
      starts,
      settings: lastingSettings(given),
      cwd: process.cwd(),
    },
    hash: hashOf(setup),
    boardsAsset: setup.file?.asset,
    game: setup.game.name,
    unit: setup.game.measure.unit,
    rankBy: setup.rankBy,
    gamesPerBoard: duelSeatings(setup).length,
    parameters: setup.parameters,
    spentMs: 0,
  };
  budgetOf(manifest, given);
  function claim(): OutFolder | undefined {
    const folder = outRequest && claimOutFolder(outRequest);
    const kept = manifest.boardsAsset ? [manifest.boardsAsset] : [];
    if (!folder) return undefined;
    assets.copyTo(join(folder.path, INPUTS_FOLDER), kept);
    replaceResults(folder.path, { [TUNING_FILE]: jsonText(manifest) }, kept);
    return folder;
  }
  return { request, setup, tuning: { manifest, duels: [] }, claim };
}

/** The original command may be repeated beside --resume, but not altered. */
function requestFor(folder: string, { request: stored, boardsAsset }: TuningManifest, asked: TuneRequest): TuneRequest {
  const settings = lastingSettings(asked.given);
  const altered = Object.keys(settings).find(
    (name) => !ADJUSTABLE.includes(name) && settings[name] !== stored.settings[name],
  );
  if (altered)
    throw new InputError(`${flagOf(altered)} cannot change in a resumed tuning; leave it out, or start a new one`);
  const differs = (list: unknown[], kept: string[]) => list.length > 0 && !isDeepStrictEqual(list, kept);
  if (
    differs([asked.bot ?? []].flat(), [stored.bot]) ||
    differs(asked.params, stored.params) ||
    differs(asked.against, stored.against)
  ) {
    throw new InputError("--resume takes the bot, its options and its opponents from the tuning; leave them out");
  }
  const boardsFile = boardsAsset && join(folder, INPUTS_FOLDER, boardsAsset);
  return { ...stored, given: { ...stored.settings, ...asked.given, boardsFile } };
}

/** The folder is locked from the start, so that its duels cannot grow between reading and writing. */
export async function resumeTuning(
  folder: string,
  asked: TuneRequest,
  assets: Assets,
  warner: Warner,
): Promise<OpenTuning> {
  readTuning(folder);
  const release = lockFolder(folder);
  try {
    const tuning = readTuning(folder);
    const { cwd } = tuning.manifest.request;
    const request = requestFor(folder, tuning.manifest, asked);
    const setup = await setUpTuning(request, assets, warner).catch((error: unknown) => {
      throw isInputError(error) && cwd !== process.cwd()
        ? new InputError(`${error.message}; the tuning began in ${cwd}, so resume it from there`)
        : error;
    });
    if (hashOf(setup) !== tuning.manifest.hash)
      throw new InputError(
        "cannot resume: the code of the bot, of an opponent or of the game has changed since the tuning began",
      );
    return {
      request,
      setup: { ...setup, parameters: tuning.manifest.parameters },
      tuning,
      claim: () => ({ path: folder, release }),
    };
  } catch (error) {
    release();
    throw error;
  }
}
