import { resolve } from "node:path";
import { completeGame } from "../../games/any/complete.ts";
import { InputError } from "../../games/input-error.ts";
import type { Option, TextFile } from "../../games/options.ts";
import type { Assets } from "../base/assets.ts";
import { codeUrl, MODULE_FILE } from "../base/code.ts";
import { fileName, streamBytes } from "../base/read-file.ts";
import type { SettingTexts } from "../base/settings.ts";
import { readText } from "../base/text-file.ts";
import { blocksOf } from "../base/text-stream.ts";
import { endlessText, unlessEndless } from "../core/endless-game.ts";
import type { LoadedGame, OpenGame } from "../core/open-game.ts";
import { type GamePlan, type Plan, startUpMs } from "../core/plan.ts";
import { programHash } from "../players/program-files.ts";
import { findGame, loadedRules, openPlannedGame } from "../store/load-game.ts";
import { GAME_FLAGS, LIMIT_FLAGS } from "./flags.ts";
import { type Input, peekFlags } from "./input.ts";
import { OncePerCommand } from "./once-per-command.ts";
import { tryLoading } from "./try-loading.ts";
import type { Workspace } from "./workspace.ts";

const MAX_OPTION_FILE_BYTES = 64 * 2 ** 20;

/** The game that `--game` names, and where it comes from. */
export interface ChosenGame {
  loaded: LoadedGame;
  origin: Pick<GamePlan, "file" | "referee" | "isObject">;
}

export async function bundleGame(spec: string, cwd: string, assets: Assets): Promise<NonNullable<GamePlan["file"]>> {
  const { bundle } = await import("./bundle/bundle.ts");
  const { code, hash } = await bundle(resolve(cwd, spec), assets);
  return { spec, code, hash };
}

async function originOf(
  spec: string,
  patienceMs: number,
  { assets, warnings, cwd }: Workspace,
): Promise<ChosenGame["origin"]> {
  if (spec.startsWith("cmd:")) {
    const command = spec.slice("cmd:".length).trim();
    if (command === "") throw new InputError("--game: cmd: needs a command after it");
    return { referee: { command, cwd, hash: programHash(command, cwd) } };
  }
  if (!MODULE_FILE.test(spec)) return {};
  const file = await bundleGame(spec, cwd, assets);
  await tryLoading(codeUrl(file.code, assets.folder), patienceMs, () =>
    warnings.tell(`${endlessText(spec, 0, patienceMs, " from loading")}; turneu waits for it`),
  );
  return { file };
}

/** The command line loads a game to learn its options, and the session must not load it again. */
const loadedGames = new OncePerCommand<Promise<ChosenGame>>();

async function loadNamedGame(spec: string, patienceMs: number, workspace: Workspace): Promise<ChosenGame> {
  const origin = await originOf(spec, patienceMs, workspace);
  return { origin, loaded: await findGame({ name: spec, ...origin }, workspace.assets.folder) };
}

export async function loadChosenGame(input: Input, workspace: Workspace): Promise<ChosenGame> {
  if (typeof input.game === "object" && input.game !== null) {
    return { loaded: loadedRules(completeGame(input.game)), origin: { isObject: true } };
  }
  const { game: spec, startUpTime } = peekFlags({ game: GAME_FLAGS.game, startUpTime: LIMIT_FLAGS.startUpTime }, input);
  const patienceMs = startUpMs({ startUpMs: startUpTime });
  return loadedGames.get(workspace.assets, spec, () => loadNamedGame(spec, patienceMs, workspace));
}

/** Reads the file that an option names, and gives the text that the game and the run keep of it. */
function readOptionFile(
  path: string,
  encoding: string | undefined,
  { condense }: Option,
  context: Omit<TextFile, "name" | "blocks">,
): Promise<string> | string {
  if (!condense) return readText(path, MAX_OPTION_FILE_BYTES, encoding);
  const blocks = blocksOf({ path, bytes: streamBytes(path, MAX_OPTION_FILE_BYTES), encoding });
  return condense({ name: fileName(path), blocks, ...context });
}

/** Fills in the game's options with their defaults, and keeps the files that they name as assets. */
export async function planGame(
  { loaded, origin }: ChosenGame,
  given: SettingTexts,
  encoding: string | undefined,
  { assets, warnings, cwd }: Workspace,
): Promise<GamePlan> {
  const plan: GamePlan = { name: loaded.name, ...origin, options: {}, files: {} };
  for (const [name, option] of Object.entries(loaded.options)) {
    const text = Object.hasOwn(given, name) ? given[name] : option.default;
    if (text !== undefined) plan.options[name] = text;
  }
  const earlier: SettingTexts = {};
  for (const [name, path] of Object.entries(plan.options)) {
    const option = loaded.options[name];
    if (option.kind !== "file") continue;
    earlier[name] = await readOptionFile(cwd === process.cwd() ? path : resolve(cwd, path), encoding, option, {
      options: plan.options,
      earlier,
      tell: warnings.tell,
    });
    plan.files[name] = assets.add(earlier[name], "txt");
  }
  return plan;
}

/** Much of the later code asks for the first board without a guard, so this first makes sure that `board()` returns. */
function refuseEndlessBoard(game: OpenGame, patienceMs: number): void {
  unlessEndless(game.name, patienceMs, () => {
    try {
      game.board(1);
    } catch {
      // The error will come again where it matters.
    }
  });
}

export function openChosenGame(
  { loaded }: ChosenGame,
  plan: Omit<Plan, "entrants" | "csv">,
  { assets, warnings }: Workspace,
): OpenGame {
  const game = openPlannedGame(loaded, plan, assets.folder);
  if (game.warning) warnings.tell(game.warning);
  if (plan.game.file) refuseEndlessBoard(game, startUpMs(plan.limits));
  return game;
}
