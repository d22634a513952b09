// Finds a language's compiler, and runs it within limits.

import { once } from "node:events";
import { chmodSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import { atExit } from "../../base/at-exit.ts";
import { HarnessError } from "../../base/errors.ts";
import { killGroup, launch } from "../../base/launch.ts";
import { canSet } from "../../base/resource-limits.ts";
import { shellWord } from "../../base/shell.ts";
import { installationOf } from "../installation.ts";
import { confined } from "../sandbox.ts";
import type { Language } from "./languages.ts";

export const COMPILE_LIMITS = { dataBytes: 4 * 2 ** 30, fileBytes: 256 * 2 ** 20 };
const COMPILE_SECONDS = 60;
const MAX_PROCESSES = 1024;
const MAX_MESSAGE = 4000;

export interface Compiler {
  /** The words that name it, as the user has set them. */
  words: string[];
  /** The real program behind the first of those. */
  program: string;
  extraFlags: string[];
  /** This changes when the compiler is replaced. */
  identity: string;
}

const wordsIn = (variable = "") => process.env[variable]?.match(/\S+/g) ?? [];

/** A missing compiler is no fault of the source at `path`. */
export function compilerFor({ tool, variable, flagsVariable, package: name }: Language, path: string): Compiler {
  const chosen = wordsIn(variable);
  const words = chosen.length > 0 ? chosen : [tool];
  const program = installationOf(words[0])?.program;
  if (program === undefined) {
    const advice = chosen.length > 0 ? `mend or unset ${variable}` : `install the package ${name}`;
    throw new HarnessError(`${path} needs ${words[0]}, which is not installed; ${advice}`);
  }
  const { size, mtimeMs } = statSync(program);
  return { words, program, extraFlags: wordsIn(flagsVariable), identity: `${program} ${size} ${mtimeMs} ${words}` };
}

export interface Compilation {
  hasFailed: boolean;
  isTooSlow: boolean;
  message: string;
}

/** `cwd` lies within `folder`, which is all that a confined compiler may write to. */
export interface BuildFolder {
  folder: string;
  cwd: string;
  isConfined: boolean;
}

export async function runCompiler(
  { words, program }: Compiler,
  args: string[],
  buildFolder: BuildFolder,
): Promise<Compilation> {
  const { folder, cwd, isConfined } = buildFolder;
  const script = 'exec "$@" 2>&1';
  const inside = {
    tools: words,
    workFolder: folder,
    cwd: `/work${cwd.slice(folder.length)}`,
    maxProcesses: MAX_PROCESSES,
  };
  if (isConfined) for (const path of [folder, cwd]) chmodSync(path, 0o777);
  const child = launch({
    script: isConfined ? `exec 2>&1; ${confined(script, inside)}` : script,
    args: [program, ...words.slice(1), ...args],
    cwd,
    limits: canSet(COMPILE_LIMITS) ? COMPILE_LIMITS : {},
    stdio: ["ignore", "pipe", "ignore"],
  });
  const kill = () => killGroup(child);
  const callOff = atExit(kill);
  let message = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    if (message.length < 64 * MAX_MESSAGE) message += text;
  });
  let isTooSlow = false;
  const timer = setTimeout(() => {
    isTooSlow = true;
    kill();
  }, 1000 * COMPILE_SECONDS);
  const [code] = await once(child, "close").finally(() => {
    clearTimeout(timer);
    callOff();
  });
  return {
    hasFailed: code !== 0,
    isTooSlow,
    message: isTooSlow ? `compiling took longer than ${COMPILE_SECONDS}s` : message,
  };
}

/** A compiler's message from its first error on, with the source's own name in place of `builtAs`. */
export function tidyMessage(message: string, builtAs: string, path: string): string {
  const lines = message
    .split("\n")
    .filter((line) => !/returned an error exitcode|^Traceback|^# command-line/.test(line));
  const namesError = (line: string) => /error|fatal|undefined|^\s+File "/i.test(line);
  const tidied = lines
    .slice(Math.max(0, lines.findIndex(namesError)))
    .join("\n")
    .replaceAll(`./${builtAs}`, () => builtAs)
    .replaceAll(builtAs, () => basename(path))
    .slice(0, MAX_MESSAGE)
    .trim();
  return tidied || "the compiler failed without a message";
}

const firstLines = (message: string) => message.trim().split("\n").slice(0, 4).join("\n");

/** The error for a sound compiler that fails only in the sandbox. */
export function hiddenCompiler(
  { words, program }: Compiler,
  { variable }: Language,
  { message }: Compilation,
): HarnessError {
  const real = realpathSync(program);
  const cause =
    real === program
      ? "which shows only the system's folders and the compiler's own"
      : `which may not see the link ${program}; set ${variable}=${shellWord(real)}`;
  return new HarnessError(`${words[0]} works, but not in the sandbox, ${cause}:\n${firstLines(message)}`);
}

/** The error for a compiler that fails on a source which any sound one takes. */
export function brokenCompiler({ words }: Compiler, { message }: Compilation, advice = ""): HarnessError {
  return new HarnessError(
    `${words[0]} cannot compile even an empty solution; mend its installation${advice}:\n${firstLines(message)}`,
  );
}
