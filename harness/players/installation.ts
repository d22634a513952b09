// Finds where a compiler or an interpreter is installed, so that a sandbox can show it and nothing else.

import { spawnSync } from "node:child_process";
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";

export interface Installation {
  program: string;
  /** The folders that it needs. */
  folders: string[];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The program that a shell would start for this word. */
export function findProgram(word: string): string | undefined {
  const folders = word.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, word)).find(isProgram);
}

/** Version managers put a stand-in on the PATH for these, so each is asked for its real program and its folders. */
const QUESTIONS: [name: RegExp, args: string[], read: (lines: string[]) => Installation][] = [
  [
    /^(python|pypy)[\d.]*$/,
    [
      "-I",
      "-c",
      "import sys,site; print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\\n')",
    ],
    ([program, ...folders]) => ({ program, folders }),
  ],
  [/^rustc$/, ["--print", "sysroot"], ([root]) => ({ program: join(root, "bin/rustc"), folders: [root] })],
  [/^go$/, ["env", "GOROOT"], ([root]) => ({ program: join(root, "bin/go"), folders: [root] })],
];

/** A prefix such as the home folder or ~/.local holds the user's own files too, and so only its libraries are shown. */
function foldersOf(prefix: string): string[] {
  const isShared = `${homedir()}/`.startsWith(join(prefix, "/")) || basename(prefix) === ".local";
  return isShared ? ["bin", "lib", "libexec", "include"].map((name) => join(prefix, name)) : [prefix];
}

function locate(path: string): Installation {
  const [, args, read] = QUESTIONS.find(([name]) => name.test(basename(path))) ?? [];
  const answer = args && spawnSync(path, args, { encoding: "utf8", timeout: 20_000 });
  if (read && answer?.status === 0) {
    const { program, folders } = read(answer.stdout.trim().split("\n"));
    if (isProgram(program)) return { program, folders: folders.flatMap(foldersOf) };
  }
  const real = realpathSync(path);
  const folders = basename(dirname(real)) === "bin" ? foldersOf(dirname(dirname(real))) : [real];
  // Some compilers go by the name of the link, which a sandbox shows only in the system's own folders.
  return { program: path.startsWith("/usr/") ? path : real, folders };
}

const known = new Map<string, Installation>();

export function installationOf(word: string): Installation | undefined {
  const path = findProgram(word);
  if (path === undefined) return undefined;
  const installation = known.get(path) ?? locate(path);
  known.set(path, installation);
  return installation;
}
