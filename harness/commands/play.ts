import { randomInt } from "node:crypto";
import type { Setup } from "../../games/codes/space.ts";
import { GAMES } from "../../games/index.ts";
import { InputError } from "../../games/input-error.ts";
import { withAssets } from "../base/assets.ts";
import { type Given, readSettings } from "../base/settings.ts";
import { using } from "../execution/executor.ts";
import { Pool } from "../execution/pool.ts";
import type { Dialogue } from "../players/dialogue.ts";
import { boardFromFlags } from "../session/choose-boards.ts";
import { chooseGame } from "../session/choose-game.ts";
import { GAME_FLAGS, PLAY_FLAGS } from "../session/flags.ts";
import { makePlan, parseSpecs, readLimits, type Warner, warnAboutLimits } from "../session/make-plan.ts";
import { Computer } from "./computer.ts";
import { computerGuesses } from "./computer-guesses.ts";
import { personPlays } from "./person-plays.ts";

export function play(dialogue: Dialogue, entrants: string[], given: Given, warner: Warner): Promise<void> {
  return withAssets(async (assets) => {
    const { second, computerGuesses: isReversed, seed = randomInt(2 ** 31) } = readSettings(PLAY_FLAGS, given);
    const defaults = GAMES.find(({ name }) => name === readSettings(GAME_FLAGS, given).game)?.playOptions?.(given);
    const game = await chooseGame({ ...defaults, ...given, seed }, PLAY_FLAGS, assets);
    const { players, name } = game;
    const board = boardFromFlags(given, game) ?? game.board(1);
    if (isReversed && !game.withSecretHolder)
      throw new InputError(`--computer-guesses is for the code-breaking games, not ${name}`);
    if (players === 1 && !isReversed) {
      if (entrants.length > 0 || second) throw new InputError(`you play ${name} alone, without an opponent`);
      return personPlays(dialogue, game, board, 0);
    }
    // The strongest of the game's usual entrants is listed last.
    const specs = parseSpecs(entrants.length > 0 ? entrants : game.entrants.slice(-1));
    if (specs.length !== 1) throw new InputError("name one entrant to play against");
    const plan = await makePlan(game, specs, given, readLimits(given, 0), assets);
    warnAboutLimits(plan, warner);
    await using(new Pool(1, assets), (pool) => {
      const computer = new Computer(pool, plan);
      if (isReversed) return computerGuesses(dialogue, game.views.setup(board, 0) as Setup, computer);
      return personPlays(dialogue, game, board, second ? 1 : 0, computer);
    });
  });
}
