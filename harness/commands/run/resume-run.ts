import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, isInputError } from "../../../games/input-error.ts";
import type { Options } from "../../../games/options.ts";
import type { Assets } from "../../base/assets.ts";
import { flagOf, type Given, readSettings, refuseUnknown } from "../../base/settings.ts";
import type { BoardList } from "../../core/batch.ts";
import { generatedBoards } from "../../core/open-game.ts";
import { startUpMs } from "../../core/player.ts";
import { hasObjects } from "../../execution/inline.ts";
import { readBoardsFile } from "../../session/choose-boards.ts";
import { bundleGame } from "../../session/choose-game.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import { parseSpecs, readLimits, tryEntrants } from "../../session/make-plan.ts";
import { Resolver } from "../../session/resolve-entrants.ts";
import { searchFirst } from "../../session/search-first.ts";
import { lockFolder } from "../../store/lock.ts";
import { INPUTS_FOLDER, RUN_FORMAT } from "../../store/manifest.ts";
import type { StoredRun } from "../../store/progress.ts";
import { checkIsRun, readRun } from "../../store/read-run.ts";
import { damaged } from "../../store/read-stored.ts";
import type { PendingRun } from "./new-run.ts";
import { FLAGS, readRankBy, readSchedule } from "./schedule.ts";
import { stagesSoFar } from "./stages.ts";

const ADJUSTABLE = [
  "boards",
  "maxBoards",
  "moveTime",
  "time",
  "setupTime",
  "gameTime",
  "memory",
  "isolate",
  "maxTimeouts",
];

const changed = (what: string) => new InputError(`cannot resume: ${what} has changed since the run began`);

/** The original command may be repeated beside --resume, but not altered. */
function refuseAlterations(
  { manifest, game }: StoredRun,
  entrants: unknown,
  asked: Record<string, string>,
  flags: Options,
): void {
  const { request, plan } = manifest;
  const specs = parseSpecs(entrants).map(({ text }) => text);
  if (
    specs.length > 0 &&
    !isDeepStrictEqual(
      specs,
      plan.entrants.slice(0, parseSpecs(request.entrants).length || undefined).map(({ spec }) => spec),
    )
  ) {
    throw new InputError("--resume takes the entrants from the run; leave them out");
  }
  const altered = Object.keys(asked).find(
    (name) =>
      (!ADJUSTABLE.includes(name) || name in game.options) &&
      asked[name] !== (request.settings[name] ?? flags[name].default),
  );
  if (altered)
    throw new InputError(`${flagOf(altered)} cannot change in a resumed run; leave it out, or start a new run`);
}

/** The original, if it is still there, must agree with the run's own copy. */
async function storedBoards(
  { manifest, game, folder }: StoredRun,
  cwd: string,
  assets: Assets,
): Promise<BoardList | undefined> {
  const { boardsFile, request } = manifest;
  if (!boardsFile) return undefined;
  const original = resolve(cwd, boardsFile.path);
  const hasOriginal =
    !boardsFile.isReplaced && boardsFile.path !== "-" && !original.startsWith("/dev/") && existsSync(original);
  const copy = join(folder, INPUTS_FOLDER, boardsFile.asset);
  const boards = await readBoardsFile(hasOriginal ? original : copy, game, assets, request.settings, Infinity).catch(
    (error: unknown) => (isInputError(error) && hasOriginal ? undefined : Promise.reject(error)),
  );
  if (boards?.asset === boardsFile.asset) return boards;
  throw hasOriginal ? changed(`the boards file ${boardsFile.path}`) : damaged(copy, "its contents have changed");
}

async function refreshCode({ manifest: { plan }, game }: StoredRun, cwd: string, assets: Assets): Promise<void> {
  const { file } = plan.game;
  if (file && existsSync(resolve(cwd, file.spec)) && (await bundleGame(file.spec, cwd, assets))?.hash !== file.hash) {
    throw changed(`the game ${file.spec}`);
  }
  const resolver = new Resolver(game, assets, cwd);
  for (const entrant of plan.entrants) {
    const now = await resolver.entrant(parseSpecs([`entrant=${entrant.spec}`])[0]);
    if (now.hash !== entrant.hash) throw changed(`the code of ${entrant.label} (${entrant.spec})`);
    entrant.source = now.source;
  }
  await tryEntrants(plan, game, assets);
}

async function reopen(folder: string, entrants: unknown, given: Given, assets: Assets) {
  const run = await readRun(folder, assets);
  const { manifest } = run;
  if (hasObjects(manifest.plan))
    throw new InputError("cannot resume: some bots of this run were given as objects, which it does not hold");
  const command = manifest.schedule.format === "compare" ? "compare" : "run";
  const flags = { ...FLAGS[command], ...run.game.options };
  refuseUnknown(given, flags, run.game.name);
  if (given.out !== undefined && resolve(String(given.out)) !== resolve(folder)) {
    throw new InputError("--resume continues in the run's own folder; leave out --out");
  }
  const asked = lastingSettings(given);
  // Where it does not decide which games are played, the same games can be ranked anew.
  if (asked.rankBy !== undefined && ["round-robin", "gauntlet"].includes(manifest.schedule.format)) {
    manifest.schedule.rankBy = readRankBy(asked, run.game);
    manifest.request.settings.rankBy = asked.rankBy;
  }
  refuseAlterations(run, entrants, asked, flags);
  manifest.format_version = RUN_FORMAT;

  const isResized = asked.boards !== undefined || asked.maxBoards !== undefined;
  const { boards: _boards, maxBoards: _maxBoards, ...unsized } = manifest.request.settings;
  const settings = { ...(isResized ? unsized : manifest.request.settings), ...asked };
  const cwd =
    manifest.request.cwd !== undefined && existsSync(manifest.request.cwd) ? manifest.request.cwd : process.cwd();
  const boards = await storedBoards(run, cwd, assets);
  if (isResized) {
    const wanted = readSchedule(command, settings, run.game, boards?.length).boards;
    const played = stagesSoFar(run)[0]?.boards ?? 0;
    if (wanted < played)
      throw new InputError(`the run has played ${played} boards already, so it cannot have only ${wanted}`);
    if (
      wanted !== manifest.schedule.boards &&
      manifest.schedule.format === "knockout" &&
      run.progress.stages.length > 1
    ) {
      throw new InputError(
        "--boards cannot change in a knockout past its first round: other winners might have gone through",
      );
    }
    manifest.schedule.boards = wanted;
  }
  manifest.request.settings = settings;
  manifest.plan.limits = readLimits(settings, run.game, readSettings(FLAGS[command], settings).maxTimeouts);
  await refreshCode(run, cwd, assets);
  await searchFirst(
    { ...run.game, patienceMs: startUpMs(manifest.plan.limits.moveTimeMs) },
    boards ?? generatedBoards(run.game),
    assets,
    {},
  );
  return { ...run, boards };
}

/** The folder is locked from the start, so that its progress cannot move between reading and writing. */
export async function resumeRun(folder: string, entrants: unknown, given: Given, assets: Assets): Promise<PendingRun> {
  checkIsRun(folder);
  const release = lockFolder(folder);
  try {
    const run = await reopen(folder, entrants, given, assets);
    return { run, open: () => release, abandon: release };
  } catch (error) {
    release();
    throw error;
  }
}
