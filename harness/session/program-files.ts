import { readFileSync, statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { contentHash } from "../base/assets.ts";
import { MAX_FILE_BYTES } from "../base/read-file.ts";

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

/** The files that a command names. */
export function filesNamedBy(command: string, cwd: string): NamedFile[] {
  let [folder, before] = [cwd, ""];
  return [...command.matchAll(WORD)].flatMap(({ 1: written, index }): NamedFile[] => {
    if (written === undefined) return [];
    const flag = /^--?[\w-]+=/.exec(written)?.[0] ?? "";
    const word = written.slice(flag.length).replace(/"([^"]*)"|'([^']*)'|\\(.)/g, "$1$2$3");
    const named = { path: resolve(folder, word), from: index + flag.length, to: index + written.length };
    const isFolder = before === "cd";
    const stats = statsOf(named.path);
    before = word;
    if (isFolder) folder = named.path;
    if (isFolder) return stats?.isDirectory() ? [{ ...named, kind: "folder" }] : [];
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return [];
    const isCode = CODE_FILE.test(word) || extname(word) === "" || (stats.mode & 0o111) !== 0;
    return [{ ...named, kind: flag ? "value" : isCode ? "code" : "data" }];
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
