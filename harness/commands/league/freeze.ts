import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import type { Assets } from "../../base/assets.ts";
import { carry } from "../../base/code.ts";
import { readBytes } from "../../base/read-file.ts";
import { shellWord } from "../../base/shell.ts";
import type { Source } from "../../core/plan.ts";
import { bundle } from "../../session/bundle/bundle.ts";
import { portablePath } from "../../session/bundle/paths.ts";
import type { NamedFile } from "../../session/program-files.ts";
import { filesNamedBy } from "../../session/program-files.ts";
import type { Spec } from "../../session/spec.ts";
import type { Version } from "../../store/league-index.ts";

/** Interpreters and tools belong to the machine, and a copy would not find its own files. */
const OF_THE_MACHINE = /^\/(usr|bin|sbin|lib\w*|opt|etc|dev|proc|nix|snap)\//;
const INTERPRETER = /^(python|pypy|node|java|ruby|perl|php|lua|dotnet|bun|deno)[\d.]*$/;

export const NO_FILES = ".empty";

/** Each file of these, and of the folders among them, by its path from `home`. */
function carryAlong(paths: string[], home: string, assets: Assets): Record<string, string> {
  const files = paths.flatMap((path) => {
    if (!existsSync(path)) throw new InputError(`--with ${path}: there is no such file or folder`);
    return statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true }).map((name) => join(path, String(name)))
      : path;
  });
  const carried = files
    .filter((path) => statSync(path).isFile())
    .map((path) => [portablePath(home, resolve(path)), assets.add(readBytes(path), "data")]);
  return Object.fromEntries(carried);
}

/** The same code with copies of its files, so that it needs nothing from where it lay. `extra` are more files to take along. */
export function freeze(source: Source, extra: string[], assets: Assets): Source {
  if (source.kind === "object") throw new InputError("a league keeps code, so it needs files, not objects");
  if (source.kind === "module") {
    const code = carry(source.code, assets);
    const carried = { ...code.carried, ...carryAlong(extra, code.home, assets) };
    return { ...source, code: { ...code, home: "/", data: Object.keys(carried).sort(), carried } };
  }
  if (source.kind !== "program" || source.carried) return source;
  const { cwd } = source;
  const isOwn = ({ path }: NamedFile) =>
    !INTERPRETER.test(basename(path)) && (path.startsWith(`${cwd}/`) || !OF_THE_MACHINE.test(path));
  const named = filesNamedBy(source.command, cwd);
  const own = named.filter((file) => isOwn(file) && file.kind !== "folder");
  const carried = carryAlong([...own.map(({ path }) => path), ...extra], cwd, assets);
  // An empty file keeps the place of a folder that has nothing else.
  if (Object.keys(carried).length === 0) carried[NO_FILES] = assets.add("", "data");
  const placeOf = (file: NamedFile) =>
    isOwn(file) ? `{frozen}/${shellWord(portablePath(cwd, file.path) || ".")}` : shellWord(file.path);
  const command = named.reduceRight(
    (text, file) => text.slice(0, file.from) + placeOf(file) + text.slice(file.to),
    source.command,
  );
  return { ...source, command, cwd: "/", carried };
}

/** Like a module, a program goes by the name of its file, if the command ends with that. */
export function nameOfProgram(source: Source): string | undefined {
  if (source.kind !== "program") return undefined;
  const last = filesNamedBy(source.command, source.cwd).at(-1);
  return last?.to === source.command.length ? parse(last.path).name : undefined;
}

/** The commit that a bot's files are at, marked if they have changed since. */
export function commitOf(source: Source): string | undefined {
  if (source.kind !== "module" && source.kind !== "program") return undefined;
  const { status, stdout } = spawnSync("git", ["describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"], {
    cwd: source.kind === "module" ? source.code.home : source.cwd,
    encoding: "utf8",
    timeout: 5000,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** The files that its author wrote, beside the bundle that plays. */
export async function sourcesOf({ kind, target }: Spec, assets: Assets): Promise<Version["sources"]> {
  if (kind !== "module") return undefined;
  const { code, sources } = await bundle(target, assets);
  return sources.map((path) => [path, assets.add(readBytes(join(code.home, path)), "data")]);
}
