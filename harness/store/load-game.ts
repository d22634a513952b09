// Turns the plan of a game back into the game, from the assets that the plan names.

import { join } from "node:path";
import { completeGame } from "../../games/any/complete.ts";
import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, messageOf, quoted, within } from "../../games/input-error.ts";
import { type Assets, readAsset } from "../base/assets.ts";
import { codeUrl, importDefault } from "../base/code.ts";
import { didYouMean } from "../base/nearest.ts";
import type { SettingTexts } from "../base/settings.ts";
import { neverEndless } from "../core/endless-game.ts";
import { type LoadedGame, type OpenGame, openGame } from "../core/open-game.ts";
import { type GamePlan, gameAssets, type Plan, startUpMs } from "../core/plan.ts";
import { programGame } from "../core/program-game.ts";
import { INPUTS_FOLDER } from "./file-names.ts";

export function loadedRules(definition: Game): LoadedGame {
  const { name, options } = definition;
  return { name, options, open: (texts, seed) => openGame(definition, texts, seed) };
}

function builtInGame(name: string): Game {
  const game = GAMES.find((known) => known.name === name);
  if (game) return game;
  const names = GAMES.map((known) => known.name);
  const choices = `; there are ${names.join(", ")}, a file, or a referee program as "cmd:COMMAND"`;
  throw new InputError(`--game: unknown game ${quoted(name)}${didYouMean(name, names) ?? choices}`);
}

export async function findGame(
  { name, file, isObject, referee }: Pick<GamePlan, "name" | "file" | "isObject" | "referee">,
  assets: string,
): Promise<LoadedGame> {
  if (referee) return programGame(name, referee);
  if (isObject) {
    throw new InputError(
      `the game ${name} was given as an object, so this run does not hold its rules; enter it as a file`,
    );
  }
  if (!file) return loadedRules(builtInGame(name));
  readAsset(assets, file.code.asset);
  const definition = await importDefault(codeUrl(file.code, assets)).catch((error: unknown) => {
    throw new InputError(`${file.spec} cannot load: ${messageOf(error)}`);
  });
  return loadedRules(within(file.spec, () => completeGame(definition)));
}

/** A plan's options, with each file's contents in the place of its name. */
export function optionTexts({ options, files }: GamePlan, assets: string): SettingTexts {
  const contents = Object.entries(files).map(([name, asset]) => [name, readAsset(assets, asset).toString()]);
  return { ...options, ...Object.fromEntries(contents) };
}

export function openPlannedGame(loaded: LoadedGame, plan: Omit<Plan, "entrants" | "csv">, assets: string): OpenGame {
  const game = loaded.open(optionTexts(plan.game, assets), plan.seed);
  // Only the calling thread draws, and no watchdog looks at that thread.
  if (plan.game.file && game.kind === "rules")
    game.display = neverEndless(game.name, startUpMs(plan.limits), game.display);
  return game;
}

/** Gives the open-ended traits the bands of the plan. A trait without any does not count. */
export function useBands({ boards }: OpenGame, { bands = {} }: GamePlan): void {
  const banded = Object.entries(boards.traits).map(
    ([name, trait]) => [name, { ...trait, bands: Object.hasOwn(bands, name) ? bands[name] : trait.bands }] as const,
  );
  boards.traits = Object.fromEntries(banded.filter(([, trait]) => trait.bands.length > 0));
}

/** A plan's game, with its code and files taken from the folder `assets`. */
export async function loadGame(plan: Plan, assets: string): Promise<OpenGame> {
  const game = openPlannedGame(await findGame(plan.game, assets), plan, assets);
  useBands(game, plan.game);
  return game;
}

/** The game of a run or a league, from the copy in its folder. */
export function loadStoredGame(folder: string, plan: Plan, assets: Assets): Promise<OpenGame> {
  assets.copyFrom(join(folder, INPUTS_FOLDER), gameAssets(plan.game));
  return loadGame(plan, assets.folder);
}
