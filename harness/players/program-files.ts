import { readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { contentHash } from "../base/assets.ts";
import { MAX_FILE_BYTES } from "../base/read-file.ts";
import { languageOf, pythonImports } from "./source/languages.ts";

/** Besides these, a file is code if it is executable or has no extension. Other files may be the bot's own logs. */
const CODE_FILE =
  /\.(py|[cm]?[jt]s|(ba|z)?sh|rb|pl|lua|php|jar|class|java|kts?|r|jl|go|hs|exs?|scm|tcl|awk|wasm|exe|dll)$/i;
/** A redirection of output, whose file is left alone, or a word. */
const WORD = />>?\s*(?:"[^"]*"|'[^']*'|\S+)|((?:"[^"]*"|'[^']*'|\\.|[^\s;&|<>()])+)/g;

export interface NamedFile {
  path: string;
  /** Where its name stands in the command. */
  from: number;
  to: number;
  /** A folder counts only after `cd`. A `value` is that of a flag, as in `--weights=w.bin`. */
  kind: "code" | "data" | "value" | "folder";
}

function statsOf(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string) => statsOf(path)?.isFile() === true;

/** The files that a command names. */
export function filesNamedBy(command: string, cwd: string): NamedFile[] {
  let folder = cwd;
  let previousWord = "";
  return [...command.matchAll(WORD)].flatMap(({ 1: written, index }): NamedFile[] => {
    if (written === undefined) return [];
    const flag = /^--?[\w-]+=/.exec(written)?.[0] ?? "";
    const word = written.slice(flag.length).replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3");
    const named = { path: resolve(folder, word), from: index + flag.length, to: index + written.length };
    const isFolder = previousWord === "cd";
    const stats = statsOf(named.path);
    previousWord = word;
    if (isFolder) {
      folder = named.path;
      return stats?.isDirectory() ? [{ ...named, kind: "folder" }] : [];
    }
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return [];
    if (flag) return [{ ...named, kind: "value" }];
    const isCode = CODE_FILE.test(word) || extname(word) === "" || (stats.mode & 0o111) !== 0;
    return [{ ...named, kind: isCode ? "code" : "data" }];
  });
}

/** A command's code is taken to be the code files that it names. */
export function programHash(command: string, cwd: string): string {
  const code = filesNamedBy(command, cwd).filter(({ kind }) => kind === "code");
  return contentHash(
    command,
    ...code.flatMap(({ path }) => {
      try {
        return [readFileSync(path)];
      } catch {
        return [];
      }
    }),
  );
}

/** Interpreters and tools belong to the machine, and a copy would not find its own files. */
const OF_THE_MACHINE = /^\/(usr|bin|sbin|lib\w*|opt|etc|dev|proc|nix|snap)\//;
const INTERPRETER = /^(python|pypy|node|java|ruby|perl|php|lua|dotnet|bun|deno)[\d.]*$/;

export const isInterpreter = (path: string) => INTERPRETER.test(basename(path));

export function isUsersFile(path: string, cwd: string): boolean {
  return !isInterpreter(path) && (path.startsWith(`${cwd}/`) || !OF_THE_MACHINE.test(path));
}

const MAX_SEARCHED_BYTES = 8 * 2 ** 20;
const FILE_NAME = /(?<![\w./-])[\w./-]{1,200}\.[a-z]\w{0,7}(?![\w./-])/gi;

const READ_CALL = /\b(?:f?open|ifstream\s*\w*|load\w*|read\w*)\(\s*["']([^"']+)["']\s*(?:\)|,\s*["'](?:r|utf))/g;

function textOf(path: string): string {
  return (statsOf(path)?.size ?? Infinity) > MAX_SEARCHED_BYTES ? "" : readFileSync(path, "latin1");
}

function namesIn(path: string, text: string): string[] {
  const imported = path.endsWith(".py") ? pythonImports(text) : [];
  return [...new Set([...imported, ...(text.match(FILE_NAME) ?? [])])];
}

export interface ProgramFile {
  path: string;
  isCode: boolean;
  /** Whether the command names it, or the code plainly reads it. Any other data is as likely to be the program's output. */
  isInput: boolean;
}

/** The user's own files that a command needs, as far as names tell: those in the command, and those that their code mentions. */
export function filesOfProgram(command: string, cwd: string): ProgramFile[] {
  const named = filesNamedBy(command, cwd).filter(({ path, kind }) => kind !== "folder" && isUsersFile(path, cwd));
  return withMentioned(
    named.map(({ path, kind }) => ({ path, isCode: kind === "code", isInput: true })),
    cwd,
  );
}

/** The data files that a source mentions. */
export function dataOfSource(path: string, cwd: string): ProgramFile[] {
  return withMentioned([{ path, isCode: true, isInput: true }], cwd).filter(
    (file) => !file.isCode && !languageOf(file.path),
  );
}

function withMentioned(first: ProgramFile[], cwd: string): ProgramFile[] {
  const files = new Map(first.map((file) => [file.path, file]));
  for (const { path, isCode } of files.values()) {
    const text = isCode ? textOf(path) : "";
    const read = [...text.matchAll(READ_CALL)].map(([, name]) => name);
    for (const name of namesIn(path, text)) {
      for (const other of [resolve(cwd, name), resolve(dirname(path), name)]) {
        const stats = files.has(other) || !isUsersFile(other, cwd) ? undefined : statsOf(other);
        if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) continue;
        files.set(other, { path: other, isCode: CODE_FILE.test(other), isInput: read.includes(name) });
      }
    }
  }
  return [...files.values()];
}

/** This changes with any code that a command names or imports. */
export function importsHash(command: string, cwd: string): string {
  const code = filesOfProgram(command, cwd).filter(({ isCode }) => isCode);
  return contentHash(...code.map(({ path }) => readFileSync(path)));
}
