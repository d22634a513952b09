import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, isInputError, quoted } from "../../../games/input-error.ts";
import type { Options } from "../../../games/options.ts";
import { type Assets, withAssets } from "../../base/assets.ts";
import { carry, MODULE_FILE } from "../../base/code.ts";
import { plainCause } from "../../base/errors.ts";
import type { Given } from "../../base/settings.ts";
import { flagOf, readSettings, refuseUnknown, textOf } from "../../base/settings.ts";
import { shellWord } from "../../base/shell.ts";
import type { BoardList } from "../../core/batch.ts";
import type { Fault } from "../../core/fault.ts";
import { ranOutOfMoves } from "../../core/fault.ts";
import type { OpenGame } from "../../core/open-game.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Entrant } from "../../core/plan.ts";
import { entrantAssets, gameAssets } from "../../core/plan.ts";
import { startUpMs } from "../../core/player.ts";
import { playAll } from "../../execution/collect-games.ts";
import { using } from "../../execution/executor.ts";
import { Pool } from "../../execution/pool.ts";
import { readBoardsFile } from "../../session/choose-boards.ts";
import { bundleGame, chooseGame } from "../../session/choose-game.ts";
import { readCsvStyle } from "../../session/choose-out.ts";
import { LEAGUE_ADD_FLAGS } from "../../session/command-flags.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import type { Warner } from "../../session/make-plan.ts";
import { loadPlan, parseSpecs, readLimits, tryEntrants } from "../../session/make-plan.ts";
import { prepareGame } from "../../session/prepare-game.ts";
import { MAX_ENTRANTS } from "../../session/spec.ts";
import type { LeagueIndex, Version } from "../../store/league-index.ts";
import { changeIndex, isLeague, LEAGUE_FORMAT } from "../../store/league-index.ts";
import { INPUTS_FOLDER } from "../../store/manifest.ts";
import { checkOutFolder, makeFolders } from "../../store/out-folder.ts";
import { readLeague } from "../../store/read-league.ts";
import { readRankBy } from "../run/schedule.ts";
import { commitOf, freeze, NO_FILES, nameOfProgram, sourcesOf } from "./freeze.ts";
import { listedBoards } from "./matches.ts";

const TRIAL_BOARDS = 3;

export interface Added {
  league: string;
  added: Pick<Version, "label" | "spec" | "note" | "commit">[];
  versions: number;
}

type Opened = { index: LeagueIndex; game: OpenGame; boards: BoardList };

async function found(folder: string, given: Given, assets: Assets, warner: Warner): Promise<Opened> {
  checkOutFolder({ flag: "the league", out: folder, force: false }, "choose another folder");
  const game = await chooseGame(given, LEAGUE_ADD_FLAGS, assets, warner);
  const { boardsFile, maxTimeouts } = readSettings(LEAGUE_ADD_FLAGS, given);
  if (game.plan.isObject) throw new InputError("a league keeps its game's code, so it needs a file, not an object");
  const file = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game, assets, given);
  const boards = file ?? generatedBoards(game);
  await prepareGame(game, boards, assets, warner);
  const plan = {
    game: game.plan,
    seed: game.seed,
    limits: readLimits(given, game, maxTimeouts),
    csv: readCsvStyle(given),
  };
  if (plan.game.file) plan.game.file.code = { ...carry(plan.game.file.code, assets), home: "/" };
  const index: LeagueIndex = {
    format_version: LEAGUE_FORMAT,
    id: randomUUID(),
    settings: lastingSettings(given),
    plan,
    rankBy: readRankBy(given, game),
    boardsAsset: file?.asset,
    versions: [],
  };
  return { index, game, boards };
}

async function reopen(folder: string, given: Given, assets: Assets, { onWarning }: Warner): Promise<Opened> {
  const league = await readLeague(folder, assets);
  const { index, game } = league;
  const flags: Options = { ...LEAGUE_ADD_FLAGS, ...game.options };
  refuseUnknown(given, flags, game.name);
  const altered = Object.entries(lastingSettings(given)).find(
    ([name, text]) => text !== (index.settings[name] ?? flags[name].default),
  );
  if (altered)
    throw new InputError(
      `${flagOf(altered[0])} was settled by the league's first add, so that all its games compare; leave it out, or start another league`,
    );
  const { file } = index.plan.game;
  const now = file && (await bundleGame(file.spec, ".", assets).catch(() => undefined));
  if (now && now.hash !== file.hash)
    onWarning?.(
      `${now.spec} has changed since the first add, and the league keeps its own copy; for the new rules, start another league`,
    );
  return { index, game, boards: (await listedBoards(league, assets)) ?? generatedBoards(game) };
}

/** Plays the frozen copy against itself, so that whatever it misses shows now. */
async function refuseUnplayable(entrant: Entrant, { index, game, boards }: Opened, assets: Assets): Promise<void> {
  const plan = { ...index.plan, entrants: [entrant] };
  const hint =
    entrant.source.kind === "built-in"
      ? ""
      : "\nIt was tried from its frozen copy. If it needs files that it does not name, add them with --with FILE";
  await tryEntrants(plan, game, assets).catch((error: unknown) =>
    Promise.reject(isInputError(error) ? new InputError(error.message + hint) : error),
  );
  await using(new Pool(1, assets), async (pool) => {
    let fault: Fault | undefined;
    for (const [i, board] of boards.slice(0, Math.min(TRIAL_BOARDS, boards.length)).entries()) {
      [{ fault }] = await playAll(pool, game, {
        plan,
        boards: [board],
        from: i + 1,
        seatings: [new Array<number>(game.players).fill(0)],
      });
      // Against itself, many a sound bot never gets to the end.
      if (!fault || ranOutOfMoves(fault)) return;
    }
    const said = fault?.output?.trim() ? `\n${fault.output.trim().split("\n").slice(-6).join("\n")}` : "";
    throw new InputError(`${entrant.spec} cannot play one game (${fault?.reason}): ${fault?.detail}${said}${hint}`);
  });
}

/** Alike for the same code with the same options and data. */
function identityOf({ hash, source }: Entrant): string {
  const options = Object.entries(("options" in source && source.options) || {}).sort();
  if (source.kind === "program") return JSON.stringify([source.command, source.carried]);
  return JSON.stringify([hash, options, source.kind === "module" && source.code.carried]);
}

/** Gives a version its place. A label that the user did not choose gets a number if it is taken. */
function enter(index: LeagueIndex, version: Version, isLabelled: boolean, { onWarning }: Warner): Version[] {
  const { versions } = index;
  const isTaken = (label: string) => versions.some((other) => other.label === label);
  const twin = versions.find((other) => identityOf(other) === identityOf(version));
  if (twin && isTaken(version.label) && (!isLabelled || twin.label === version.label)) {
    onWarning?.(`${version.spec} is in the league already, as ${twin.label}`);
    return [];
  }
  if (isLabelled && isTaken(version.label))
    throw new InputError(`the league has a version ${quoted(version.label)} already; choose another label`);
  if (versions.length === MAX_ENTRANTS) throw new InputError(`a league holds at most ${MAX_ENTRANTS} versions`);
  let { label } = version;
  for (let number = 2; isTaken(label); number++) label = `${version.label}-${number}`;
  if (twin) onWarning?.(`${label} has the same code and options as ${twin.label}`);
  versions.push({ ...version, label });
  return versions.slice(-1);
}

/** Freezes bots as they are now, and enters them. The first call makes the league. */
export function addToLeague(
  folder: string,
  bots: unknown,
  { note, with: extra, onWarning, ...given }: Given & Warner,
): Promise<Added> {
  return withAssets(async (assets) => {
    const specs = parseSpecs(bots);
    if (specs.length === 0)
      throw new InputError(
        `name a bot to add, as in: turneu league add ${MODULE_FILE.test(folder) ? "mine" : shellWord(folder)} ./bot.ts`,
      );
    const opened = await (isLeague(folder)
      ? reopen(folder, given, assets, { onWarning })
      : found(folder, given, assets, { onWarning }));
    const { index: known, game } = opened;
    const chosen = { ...game, plan: known.plan.game, seed: known.plan.seed, patienceMs: startUpMs(0) };
    const { entrants } = await loadPlan(chosen, specs, {}, known.plan.limits, assets, { onWarning });
    const versions: Version[] = [];
    for (const [i, entrant] of entrants.entries()) {
      const { source } = entrant;
      const frozen = { ...entrant, source: freeze(source, [extra ?? []].flat().map(String), assets) };
      const home = source.kind === "module" ? source.code.home : source.kind === "program" ? source.cwd : undefined;
      await refuseUnplayable(frozen, opened, assets);
      if (frozen.source.kind === "program" && frozen.source.carried?.[NO_FILES])
        onWarning?.(`${entrant.spec} names no file of yours, so none is frozen; name its files with --with`);
      versions.push({
        ...frozen,
        label: specs[i].label ?? nameOfProgram(source) ?? entrant.label,
        added: new Date().toISOString(),
        note: textOf("note", note),
        commit: home && commitOf(home),
        sources: await sourcesOf(specs[i], assets),
        isRetired: false,
      });
    }
    const added: Version[] = [];
    // A trial run, so that a refusal leaves no folder behind.
    const enterAll = (index: LeagueIndex, warner: Warner) =>
      versions.flatMap((version, i) => enter(index, version, specs[i].label !== undefined, warner));
    enterAll(structuredClone(known), {});
    try {
      makeFolders(folder);
    } catch (error) {
      throw new InputError(`cannot make the folder ${folder}: ${plainCause(error)}`);
    }
    const { versions: all } = await changeIndex(folder, (index = known) => {
      if (index.id !== known.id)
        throw new InputError(`another league was made in ${folder} meanwhile; add to that one`);
      const names = [
        ...gameAssets(index.plan.game),
        ...entrantAssets(versions),
        ...versions.flatMap(({ sources = [] }) => sources.map(([, asset]) => asset)),
        ...(index.boardsAsset ? [index.boardsAsset] : []),
      ];
      const inputs = join(folder, INPUTS_FOLDER);
      assets.copyTo(
        inputs,
        names.filter((name) => !existsSync(join(inputs, name))),
      );
      added.push(...enterAll(index, { onWarning }));
      return index;
    });
    return {
      league: folder,
      added: added.map(({ label, spec, note, commit }) => ({ label, spec, note, commit })),
      versions: all.length,
    };
  });
}
