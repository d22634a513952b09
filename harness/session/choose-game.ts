import { resolve } from "node:path";
import { completeGame } from "../../games/any/complete.ts";
import { InputError } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import type { Assets } from "../base/assets.ts";
import { codeUrl, MODULE_FILE } from "../base/code.ts";
import { codePageOf } from "../base/code-pages.ts";
import { counted } from "../base/figures.ts";
import { flagOf, type Given, readSettings, refuseUnknown, textOf } from "../base/settings.ts";
import { fileName, readText } from "../base/text-file.ts";
import { blocksOf, decodeStream, streamBytes } from "../base/text-stream.ts";
import { endlessText, unlessEndless } from "../core/endless-game.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { GamePlan } from "../core/plan.ts";
import { startUpMs } from "../core/player.ts";
import { noMoves } from "../core/program-game.ts";
import { applyOptions, findGame } from "../store/load-game.ts";
import { GAME_FLAGS, LIMIT_FLAGS, readYielding, YIELDING_FLAGS } from "./flags.ts";
import type { Warner } from "./make-plan.ts";
import { tryLoading } from "./try-loading.ts";

const MAX_OPTION_FILE_BYTES = 64 * 2 ** 20;

export interface ChosenGame extends OpenGame {
  plan: GamePlan;
  seed: number;
  /** How long one of the game's own functions may take. */
  patienceMs: number;
}

export async function bundleGame(spec: string, cwd: string, assets: Assets): Promise<GamePlan["file"]> {
  const { bundle } = await import("./bundle/bundle.ts");
  const { code, hash } = await bundle(resolve(cwd, spec), assets);
  return { spec, code, hash };
}

/** The commands that can do without moves are those that have a flag for the referee's time. */
function refereeOf(spec: string, flags: Options): GamePlan["referee"] {
  if (!spec.startsWith("cmd:")) return undefined;
  const command = spec.slice("cmd:".length).trim();
  if (command === "") throw new InputError("--game: cmd: needs a command after it");
  if (!("gameTime" in flags)) throw noMoves(spec, "this command");
  return { command, cwd: process.cwd() };
}

/** An error will come again where it matters. */
function attempt(work: () => unknown): void {
  try {
    work();
  } catch {
    // See above.
  }
}

/** The game that a command's settings ask for. Any setting beyond the command's `flags` must be the game's. */
export async function chooseGame(
  given: Given,
  flags: Options,
  assets: Assets,
  { onWarning }: Warner = {},
): Promise<ChosenGame> {
  const isObject = (typeof given.game === "object" && given.game !== null) || undefined;
  const object = isObject && completeGame(given.game);
  const { game: spec, seed } = readSettings(GAME_FLAGS, given);
  const referee = object ? undefined : refereeOf(spec, flags);
  const file = !object && !referee && MODULE_FILE.test(spec) ? await bundleGame(spec, ".", assets) : undefined;
  const patienceMs = startUpMs(readSettings({ moveTime: LIMIT_FLAGS.moveTime }, given).moveTime);
  if (file)
    await tryLoading(codeUrl(file.code, assets.folder), patienceMs, () =>
      onWarning?.(`${endlessText(spec, 0, patienceMs, " from loading")}; turneu waits for it`),
    );
  const game = object ?? (await findGame({ name: spec, file, referee }, assets.folder));
  const clash =
    (file ?? object) &&
    Object.keys(game.options).find((name) => Object.hasOwn(flags, name) && !Object.hasOwn(YIELDING_FLAGS, name));
  if (clash) throw new InputError(`${spec}: the option ${clash} needs another name, since ${flagOf(clash)} is taken`);
  refuseUnknown(given, { ...flags, ...game.options }, game.name);

  const plan: GamePlan = { name: game.name, file, referee, isObject, options: {}, files: {} };
  for (const [name, option] of Object.entries(game.options)) {
    const text = textOf(name, given[name]) ?? option.default;
    if (text === undefined) continue;
    plan.options[name] = text;
  }
  const earlier: Record<string, string> = {};
  for (const [name, path] of Object.entries(plan.options)) {
    const { kind, condense } = game.options[name];
    if (kind !== "file") continue;
    const blocks = blocksOf(
      decodeStream(streamBytes(path, MAX_OPTION_FILE_BYTES), path, (bytes) => codePageOf(path, bytes)),
      path,
    );
    const file = {
      name: fileName(path),
      blocks,
      options: plan.options,
      earlier,
      tell: (message: string) => onWarning?.(message),
    };
    earlier[name] = condense ? await condense(file) : readText(path, MAX_OPTION_FILE_BYTES);
    plan.files[name] = assets.add(earlier[name], "txt");
  }
  const opened = applyOptions(game, plan, seed, assets.folder);
  const { players = opened.players, gameTime } = readYielding(given, game);
  if (gameTime && !referee)
    throw new InputError("--game-time is for a referee program; for each bot's time in a game there is --time");
  if (players !== opened.players)
    throw new InputError(`--players ${players}: ${game.name} is for ${counted(opened.players, "player")}`);
  if (opened.warning) onWarning?.(opened.warning);
  // Much that follows asks for the first board.
  if (file) unlessEndless(game.name, patienceMs, () => attempt(() => opened.board(1)));
  return { ...opened, plan, seed, patienceMs };
}
