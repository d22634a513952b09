// Finds a built-in strategy by its name, or says why the game has none of that name.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { GAMES } from "../../games/index.ts";
import { InputError, quoted, within } from "../../games/input-error.ts";
import { STRATEGIES } from "../../strategies/index.ts";
import { contentHash } from "../base/assets.ts";
import { didYouMean } from "../base/nearest.ts";
import type { RulesGame } from "../core/open-game.ts";
import type { Entrant } from "../core/plan.ts";
import { isFile } from "../players/program-files.ts";
import { LANGUAGES } from "../players/source/languages.ts";
import { parseDeclared } from "../players/strategy-options.ts";
import type { Spec } from "./spec.ts";

/** These can play any game whose rules let them search it. */
const SEARCHING_STRATEGIES = ["lookahead", "mcts", "optimal", "noisy"];

function whyNoSearch({ rules, views, definition }: RulesGame): string {
  const isOurs = GAMES.includes(definition);
  if (!rules.moves) return "which does not list its moves";
  return views.hides
    ? `whose view() hides the state${isOurs ? "" : " (if it hides nothing, say hidden: false)"}`
    : "which has no solver under these options";
}

/** A word that is nothing else counts as a strategy's name, so this also explains a mistyped path or folder. */
function unknownStrategy(name: string, game: RulesGame): InputError {
  const names = game.strategies.map((strategy) => strategy.name);
  const [elsewhere] = [...STRATEGIES].find(([, strategies]) => strategies.some((known) => known.name === name)) ?? [];
  const choices =
    names.length > 0 ? `; ${game.name} has ${names.join(", ")}` : `; ${game.name} has no built-in strategies`;
  if (SEARCHING_STRATEGIES.includes(name) && game.boards.isJsonValue)
    return new InputError(`${name} cannot play ${game.name}, ${whyNoSearch(game)}${choices}`);
  if (elsewhere)
    return new InputError(`${name} is a strategy for ${elsewhere.family?.title ?? elsewhere.name}${choices}`);
  if (existsSync(name) && !isFile(name))
    return new InputError(
      `${name} is a folder, which only run, compare, league add, bench and judge take, written as ${join(name, "/")}`,
    );
  if (/[/.]/.test(name)) {
    const kinds = [".ts", ".js", ...LANGUAGES.map(({ extensions }) => extensions[0])].join(", ");
    return new InputError(`${quoted(name)} is no module or source (${kinds}); enter a program as "cmd:COMMAND"`);
  }
  return new InputError(`unknown strategy ${quoted(name)}${didYouMean(name, names) ?? choices}`);
}

export function resolveBuiltIn({ target, options, text }: Spec, game: RulesGame): Pick<Entrant, "hash" | "source"> {
  const strategy = game.strategies.find(({ name }) => name === target);
  if (!strategy) throw unknownStrategy(target, game);
  within(text, () => {
    const parsed = parseDeclared(strategy.options ?? {}, options);
    strategy.accept?.(game.views.setup(game.board(1), 0), parsed);
  });
  return { hash: contentHash(`${target} ${strategy.revision}`), source: { kind: "built-in", name: target, options } };
}
