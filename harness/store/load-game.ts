import { completeGame } from "../../games/any/complete.ts";
import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, messageOf, quoted, within } from "../../games/input-error.ts";
import { readAsset } from "../base/assets.ts";
import { codeUrl, importDefault } from "../base/code.ts";
import { didYouMean } from "../base/nearest.ts";
import { neverEndless } from "../core/endless-game.ts";
import type { OpenGame } from "../core/open-game.ts";
import { openGame } from "../core/open-game.ts";
import type { GamePlan } from "../core/plan.ts";
import { startUpMs } from "../core/player.ts";
import { programGame } from "../core/program-game.ts";

export async function findGame(
  { name, file, isObject, referee }: Pick<GamePlan, "name" | "file" | "isObject" | "referee">,
  assets: string,
): Promise<Game> {
  if (referee) return programGame(name, referee.command);
  if (isObject)
    throw new InputError(
      `the game ${name} was given as an object, so this run does not hold its rules; enter it as a file`,
    );
  if (file) {
    readAsset(assets, file.code.asset);
    const definition = await importDefault(codeUrl(file.code, assets)).catch((error: unknown) => {
      throw new InputError(`${file.spec} cannot load: ${messageOf(error)}`);
    });
    return within(file.spec, () => completeGame(definition));
  }
  const game = GAMES.find((known) => known.name === name);
  if (game) return game;
  const names = GAMES.map((known) => known.name);
  throw new InputError(
    `--game: unknown game ${quoted(name)}${didYouMean(name, names) ?? `; there are ${names.join(", ")}, a file, or a referee program as "cmd:COMMAND"`}`,
  );
}

export function applyOptions(game: Game, plan: GamePlan, seed: number, assets: string): OpenGame {
  const contents = Object.entries(plan.files).map(([name, asset]) => [name, readAsset(assets, asset).toString()]);
  const opened = openGame(game, { ...plan.options, ...Object.fromEntries(contents) }, seed);
  // Only the calling thread draws, and no watchdog looks at that.
  if (plan.file) opened.display = neverEndless(game.name, startUpMs(0), opened.display);
  return plan.referee ? { ...opened, reported: plan.referee.reported ?? { traits: [], seatData: [] } } : opened;
}

/** A stored plan's game, with its code and files taken from the folder `assets`. */
export async function loadGame(plan: GamePlan, seed: number, assets: string): Promise<OpenGame> {
  const game = applyOptions(await findGame(plan, assets), plan, seed, assets);
  useBands(game, plan);
  return game;
}

/** An open-ended trait counts only where the plan has bands for it. */
export function useBands({ boards }: OpenGame, { bands = {} }: GamePlan): void {
  const banded = Object.entries(boards.traits).map(
    ([name, trait]) => [name, { ...trait, bands: Object.hasOwn(bands, name) ? bands[name] : trait.bands }] as const,
  );
  boards.traits = Object.fromEntries(banded.filter(([, trait]) => trait.bands.length > 0));
}
