import { resolve } from "node:path";
import { InputError } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import { GAME_FLAGS } from "../input/flags.ts";
import { flagOf, type Given, readSettings, refuseUnknown, textOf } from "../input/settings.ts";
import { readText } from "../input/text-file.ts";
import type { Assets } from "./assets.ts";
import { MODULE_FILE } from "./code.ts";
import { applyOptions, boardFields, findGame, type OpenGame } from "./open-game.ts";
import type { GamePlan } from "./plan.ts";

const MAX_OPTION_FILE_BYTES = 64 * 2 ** 20;

export interface ChosenGame extends OpenGame {
  plan: GamePlan;
  seed: number;
}

export async function bundleGame(spec: string, cwd: string, assets: Assets): Promise<GamePlan["file"]> {
  const { bundle } = await import("./bundle.ts");
  return { spec, ...(await bundle(resolve(cwd, spec), assets)) };
}

/** The game that a command's settings ask for. Any setting beyond the command's `flags` must be the game's. */
export async function chooseGame(given: Given, flags: Options, assets: Assets): Promise<ChosenGame> {
  const { game: spec, seed } = readSettings(GAME_FLAGS, given);
  const file = MODULE_FILE.test(spec) ? await bundleGame(spec, ".", assets) : undefined;
  const game = await findGame({ name: spec, file }, assets.folder);
  const clash = file && Object.keys(game.options).find((name) => Object.hasOwn(flags, name));
  if (clash) throw new InputError(`${spec}: the option ${clash} needs another name, since ${flagOf(clash)} is taken`);
  refuseUnknown(given, { ...flags, ...game.options }, game.name);

  const plan: GamePlan = { name: game.name, file, options: {}, files: {} };
  for (const [name, option] of Object.entries(game.options)) {
    const text = textOf(name, given[name]) ?? option.default;
    if (text === undefined) continue;
    plan.options[name] = text;
    if (option.kind === "file") plan.files[name] = assets.add(readText(text, "matter", MAX_OPTION_FILE_BYTES), "txt");
  }
  return { ...applyOptions(game, plan, seed, assets.folder), plan, seed };
}

export async function readBoardsFile(path: string, game: OpenGame): Promise<unknown[]> {
  const text = readText(path, "incidental");
  const { parseBoards } = await import("../input/boards-file.ts");
  return parseBoards(text, path, game.rules, boardFields(game));
}

/** One board, given as the JSON that a boards file would hold. */
export async function readBoardText(json: string, game: OpenGame): Promise<unknown> {
  const { parseBoards } = await import("../input/boards-file.ts");
  return parseBoards(json, "--board", game.rules, boardFields(game))[0];
}
