import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, extname, isAbsolute } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { HarnessError, plainCause } from "../base/errors.ts";
import { shellWord } from "../base/shell.ts";
import { shipped } from "../base/shipped.ts";
import { replaceFile } from "../base/write-file.ts";

const enter = (spec: string) => `turneu run ${shellWord(spec)} greedy`;

interface Language {
  extension: string;
  /** The commands that enter the file at `path`, which is `stem` and the extension. */
  commands(path: string, stem: string): string[];
}

const bogdan = (path: string) => [`turneu judge ${shellWord(path)}`, enter(`bogdan:${path}`)];

export const LANGUAGES = {
  ts: { extension: ".ts", commands: (path) => [enter(path)] },
  js: { extension: ".js", commands: (path) => [enter(path)] },
  python: { extension: ".py", commands: (path) => [enter(`cmd:python3 ${shellWord(path)}`)] },
  cpp: {
    extension: ".cpp",
    commands: (path, stem) => [
      `g++ -O2 -o ${shellWord(stem)} ${shellWord(path)} && ${enter(`cmd:${shellWord(stem)}`)}`,
    ],
  },
  "bogdan-cpp": { extension: ".cpp", commands: bogdan },
  "bogdan-pascal": { extension: ".pas", commands: bogdan },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

/** Writes a working bot. Without a language, the name's extension decides, and failing that it is TypeScript. */
export function writeStarter(
  name: string,
  asked: LanguageName | undefined,
  force: boolean,
): { file: string; commands: string[] } {
  if (!/[^/\s]$/.test(name)) throw new InputError("the bot needs a name, such as mybot");
  const names = Object.keys(LANGUAGES) as LanguageName[];
  const language = asked ?? names.find((known) => LANGUAGES[known].extension === extname(name)) ?? "ts";
  const { extension, commands }: Language = LANGUAGES[language];
  const bare = name.endsWith(extension) ? name.slice(0, -extension.length) : name;
  const stem = isAbsolute(bare) || /^\.\.?\//.test(bare) ? bare : `./${bare}`;
  const file = stem + extension;
  if (!force && existsSync(file))
    throw new InputError(`${file} exists already; choose another name, or replace it with --force`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, readFileSync(shipped(`strategies/tickets/starters/${language}.txt`), "utf8"));
  } catch (error) {
    throw new InputError(error instanceof HarnessError ? error.message : `cannot write ${file}: ${plainCause(error)}`);
  }
  return { file, commands: commands(file, stem) };
}
