import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join } from "node:path";
import { namesOf } from "../../games/game.ts";
import { GameState } from "../../games/game-state.ts";
import { InputError } from "../../games/input-error.ts";
import { jsonOf } from "../../games/plain-data.ts";
import { withAssets } from "../base/assets.ts";
import { HarnessError, plainCause } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import type { Given } from "../base/settings.ts";
import { commandLine, shellWord } from "../base/shell.ts";
import { shipped } from "../base/shipped.ts";
import { replaceFile } from "../base/write-file.ts";
import { unlessEndless } from "../core/endless-game.ts";
import type { OpenGame } from "../core/open-game.ts";
import { chooseGame } from "../session/choose-game.ts";
import { GAME_FLAGS } from "../session/flags.ts";
import { lastingSettings } from "../session/lasting-settings.ts";
import type { Warner } from "../session/make-plan.ts";

interface Language {
  extension: string;
  /** The commands that use the file at `path`, which is `stem` and the extension. `enter` gives the one that enters a spec. */
  commands(enter: (spec: string) => string, path: string, stem: string): string[];
}

const bogdan: Language["commands"] = (enter, path) => [`turneu judge ${shellWord(path)}`, enter(`bogdan:${path}`)];

export const LANGUAGES = {
  ts: { extension: ".ts", commands: (enter, path) => [enter(path)] },
  js: { extension: ".js", commands: (enter, path) => [enter(path)] },
  python: { extension: ".py", commands: (enter, path) => [enter(`cmd:python3 ${shellWord(path)}`)] },
  cpp: {
    extension: ".cpp",
    commands: (enter, path, stem) => [
      `g++ -O2 -o ${shellWord(stem)} ${shellWord(path)} && ${enter(`cmd:${shellWord(stem)}`)}`,
    ],
  },
  "bogdan-cpp": { extension: ".cpp", commands: bogdan },
  "bogdan-pascal": { extension: ".pas", commands: bogdan },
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

function placeOf({ name, language: asked, force }: StarterRequest, kind: "bot" | "game") {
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

/** Writes a template with each `{{name}}` filled in. All but `name` go into comments. */
function write(file: string, template: string, values: Record<string, string>): void {
  const text = readFileSync(template, "utf8").replace(/\{\{(\w+)\}\}/g, (_, key: string) =>
    key === "name"
      ? JSON.stringify(values.name)
      : printable(values[key].length > 200 ? `${values[key].slice(0, 200)}...` : values[key]).replace(/\\$/, ""),
  );
  try {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, text);
  } catch (error) {
    throw new InputError(error instanceof HarnessError ? error.message : `cannot write ${file}: ${plainCause(error)}`);
  }
}

/** What a bot is shown at the first move of the first board. */
function examplesOf(game: OpenGame): Record<string, string> {
  const { rules, views, notation } = game;
  const board = game.board(1);
  const position = new GameState(game).begin(board, 1);
  let seat = position.mover();
  for (let turns = 0; seat === "chance" && turns < 10_000; turns++, seat = position.mover()) {
    position.playOutcome(position.outcomes[position.draw(position.outcomes)][0]);
  }
  const mover = typeof seat === "number" ? seat : 0;
  const [setup, view] = [views.setup(board, mover), views.view(position.state, mover)];
  const move = seat === mover ? rules.moves?.(position.state, mover)[0] : undefined;
  return {
    ...{ setup: jsonOf(setup) ?? "", view: jsonOf(view) ?? "", move: jsonOf(move) ?? "" },
    ...{ setupLine: notation.setupText(setup), viewLine: notation.viewText(view) },
  };
}

/** Writes a working bot: the game's own starter if it has one, and else one that plays any legal move. */
export function writeBot(request: StarterRequest, given: Given, warner: Warner): Promise<Starter> {
  return withAssets(async (assets) => {
    const game = await chooseGame(given, GAME_FLAGS, assets, warner);
    const { language, stem, file } = placeOf(request, "bot");
    const own = (game.plan.file ? [] : namesOf(game))
      .map((name) => shipped(`strategies/${name}/starters`))
      .find(existsSync);
    const template = join(own ?? shipped("strategies/any/starters"), `${language}.txt`);
    if (!existsSync(template))
      throw new InputError(`${language} is for olympiad solutions, and ${game.name} is no olympiad task`);
    if (!own && !game.rules.moves) {
      warner.onWarning?.(
        `${game.name} does not list its moves, so the bot cannot play until you give it a move of its own`,
      );
    }
    const examples = unlessEndless(game.name, game.patienceMs, () => examplesOf(game));
    write(file, template, { ...examples, name: game.name, game: game.name });
    const settings = lastingSettings(given);
    const rival = game.strategies.find(({ name }) => name === "greedy") ?? game.strategies[0];
    const enter = (spec: string) => commandLine("run", { entrants: [spec, ...(rival ? [rival.name] : [])], settings });
    return { file, commands: (LANGUAGES[language] as Language).commands(enter, file, stem) };
  });
}

/** Writes a small working game. */
export function writeGame(request: StarterRequest): Starter {
  const { language, stem, file } = placeOf(request, "game");
  const template = shipped(`games/any/starters/${language}.txt`);
  if (!existsSync(template)) throw new InputError(`a game is written in ts or js, not ${language}`);
  write(file, template, { name: basename(stem).replace(/\s+/g, "-") });
  return {
    file,
    commands: ["run", "play", "new mybot"].map((command) => `turneu ${command} --game ${shellWord(file)}`),
  };
}
