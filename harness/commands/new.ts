import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join } from "node:path";
import { namesOf } from "../../games/game.ts";
import { GameState } from "../../games/game-state.ts";
import { InputError } from "../../games/input-error.ts";
import { jsonOf } from "../../games/plain-data.ts";
import { HarnessError, plainCause } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import type { SettingTexts } from "../base/settings.ts";
import { commandLine, shellWord } from "../base/shell.ts";
import { shipped } from "../base/shipped.ts";
import { replaceFile } from "../base/write-file.ts";
import { unlessEndless } from "../core/endless-game.ts";
import type { RulesGame } from "../core/open-game.ts";
import { startUpMs } from "../core/plan.ts";
import type { RulesSession } from "../session/session.ts";
import { makeFolders } from "../store/out-folder.ts";

const MAX_OPENING_CHANCES = 10_000;
const MAX_COMMENT = 200;

interface Language {
  extension: string;
  isOlympiad?: boolean;
}

export const LANGUAGES = {
  ts: { extension: ".ts" },
  js: { extension: ".js" },
  python: { extension: ".py" },
  cpp: { extension: ".cpp" },
  "bogdan-cpp": { extension: ".cpp", isOlympiad: true },
  "bogdan-pascal": { extension: ".pas", isOlympiad: true },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

export interface StarterRequest {
  name: string;
  /** Without one, the name's extension decides, and failing that it is TypeScript. */
  language: LanguageName | undefined;
  force: boolean;
}

export interface Starter {
  file: string;
  commands: string[];
}

/** Chooses the language and the file for a starter. `stem` is the file's path without its extension. */
function targetOf({ name, language: asked, force }: StarterRequest, kind: "bot" | "game") {
  if (!/[^/\s]$/.test(name)) throw new InputError(`the ${kind} needs a name, such as my${kind}`);
  const names = Object.keys(LANGUAGES) as LanguageName[];
  const language = asked ?? names.find((known) => LANGUAGES[known].extension === extname(name)) ?? "ts";
  const { extension } = LANGUAGES[language];
  const bare = name.endsWith(extension) ? name.slice(0, -extension.length) : name;
  const stem = isAbsolute(bare) || /^\.\.?\//.test(bare) ? bare : `./${bare}`;
  const file = stem + extension;
  if (!force && existsSync(file))
    throw new InputError(`${file} exists already; choose another name, or replace it with --force`);
  return { language, stem, file };
}

/** Text that fits into a comment of one line. A backslash at its end would join the next line to it in C++. */
function asComment(text: string): string {
  return printable(text.length > MAX_COMMENT ? `${text.slice(0, MAX_COMMENT)}...` : text).replace(/\\$/, "");
}

/** Writes a template with each `{{key}}` filled in. All but `name` go into comments. */
function write(file: string, template: string, values: Record<string, string>): void {
  const text = readFileSync(template, "utf8").replace(/\{\{(\w+)\}\}/g, (_, key: string) =>
    key === "name" ? JSON.stringify(values.name) : asComment(values[key]),
  );
  try {
    makeFolders(dirname(file));
    replaceFile(file, text);
  } catch (error) {
    throw new InputError(error instanceof HarnessError ? error.message : `cannot write ${file}: ${plainCause(error)}`);
  }
}

/** What a bot is shown at the first move of the first board. */
function examplesOf(game: RulesGame): Record<string, string> {
  const { rules, views, notation } = game;
  const board = game.board(1);
  const position = new GameState(game).begin(board, 1);
  let mover = position.mover();
  for (let turns = 0; mover === "chance" && turns < MAX_OPENING_CHANCES; turns++) {
    const [outcome] = position.outcomes[position.draw(position.outcomes)];
    position.playOutcome(outcome);
    mover = position.mover();
  }
  const seat = typeof mover === "number" ? mover : 0;
  const setup = views.setup(board, seat);
  const view = views.view(position.state, seat);
  const move = seat === mover ? rules.moves?.(position.state, seat)[0] : undefined;
  return {
    setup: jsonOf(setup) ?? "",
    view: jsonOf(view) ?? "",
    move: jsonOf(move) ?? "",
    setupLine: notation.setupText(setup),
    viewLine: notation.viewText(view),
  };
}

/**
 * Writes a working bot: the game's own starter if it has one, and else one that plays any legal move. `settings` are
 * the flags that choose the game, for the command that tries the bot.
 */
export function writeBot(request: StarterRequest, session: RulesSession, settings: SettingTexts): Starter {
  const { game, gamePlan, limits, warnings } = session;
  const { language, file } = targetOf(request, "bot");
  const builtInNames = gamePlan.file ? [] : namesOf(game.definition);
  const own = builtInNames.map((name) => shipped(`strategies/${name}/starters`)).find(existsSync);
  const template = join(own ?? shipped("strategies/any/starters"), `${language}.txt`);
  if (!existsSync(template))
    throw new InputError(`${language} is for olympiad solutions, and ${game.name} is no olympiad task`);
  if (!own && !game.rules.moves) {
    warnings.tell(`${game.name} does not list its moves, so the bot cannot play until you give it a move of its own`);
  }
  const examples = unlessEndless(game.name, startUpMs(limits), () => examplesOf(game));
  write(file, template, { ...examples, name: game.name, game: game.name });
  const rival = game.strategies.find(({ name }) => name === "greedy") ?? game.strategies.at(0);
  const run = commandLine("run", { entrants: rival ? [file, rival.name] : [file], settings });
  const { isOlympiad }: Language = LANGUAGES[language];
  return { file, commands: isOlympiad ? [`turneu judge ${shellWord(file)}`, run] : [run] };
}

/** Writes a small working game. */
export function writeGame(request: StarterRequest): Starter {
  const { language, stem, file } = targetOf(request, "game");
  const template = shipped(`games/any/starters/${language}.txt`);
  if (!existsSync(template)) throw new InputError(`a game is written in ts or js, not ${language}`);
  write(file, template, { name: basename(stem).replace(/\s+/g, "-") });
  return {
    file,
    commands: ["run", "play", "new mybot"].map((command) => `turneu ${command} --game ${shellWord(file)}`),
  };
}
