// A frozen copy of some code has copies of its files, so that it needs nothing from where it lay.

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../games/input-error.ts";
import type { Assets } from "../base/assets.ts";
import { carry, NO_FILES } from "../base/code.ts";
import { readBytes } from "../base/read-file.ts";
import { shellWord } from "../base/shell.ts";
import type { BuiltFiles, Program, RefereePlan, Source } from "../core/plan.ts";
import { fillPlaceholders, type RefereeSeed } from "../core/referee-command.ts";
import {
  dataOfSource,
  filesNamedBy,
  filesOfProgram,
  isFile,
  isUsersFile,
  type NamedFile,
  programHash,
} from "../players/program-files.ts";
import { portablePath } from "./bundle/paths.ts";

/**
 * Stores these files, and those in the folders among them, as assets. Returns each asset by the path of its file from
 * `home`.
 */
function carryAlong(paths: string[], home: string, assets: Assets): Record<string, string> {
  const files = paths.flatMap((path) => {
    if (!existsSync(path)) throw new InputError(`--with ${path}: there is no such file or folder`);
    return statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true }).map((name) => join(path, String(name)))
      : path;
  });
  return Object.fromEntries(
    files.filter(isFile).map((path) => [portablePath(home, resolve(path)), assets.add(readBytes(path), "data")]),
  );
}

/** Copies the files at `paths`, and makes the program's command name the copies. */
export function freezeProgram({ command, cwd }: Program, paths: string[], assets: Assets): Program {
  const carried = carryAlong(paths, cwd, assets);
  // An empty file keeps the place of a folder that has nothing else.
  if (Object.keys(carried).length === 0) carried[NO_FILES] = assets.add("", "data");
  const placeOf = ({ path }: NamedFile) =>
    isUsersFile(path, cwd) ? `{frozen}/${shellWord(portablePath(cwd, path) || ".")}` : shellWord(path);
  const frozen = filesNamedBy(command, cwd).reduceRight(
    (text, file) => text.slice(0, file.from) + placeOf(file) + text.slice(file.to),
    command,
  );
  return { command: frozen, cwd: "/", carried };
}

const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path);

/** A built program may look for its data from the working folder or from its source, so that is kept in both places. */
function freezeBuilt(program: Program, { original, ...built }: BuiltFiles, extra: string[], assets: Assets): Program {
  const paths = [...pathsOf(original ? dataOfSource(original, program.cwd) : []), ...extra];
  const beside = carryAlong(paths, original ? dirname(original) : program.cwd, assets);
  const carried = { ...carryAlong(paths, program.cwd, assets), [NO_FILES]: assets.add("", "data") };
  // A confined program without data has no use for a working folder of its own.
  const isBare = program.isConfined && paths.length === 0;
  return {
    ...program,
    cwd: "/",
    carried: isBare ? undefined : carried,
    built: { ...built, files: { ...beside, ...built.files } },
  };
}

/** Makes a frozen copy of an entrant, with the files that it is known to need and those in `extra`. */
export function freeze(source: Source, extra: string[], assets: Assets): Source {
  if (source.kind === "object") throw new InputError("a league keeps code, so it needs files, not objects");
  if (source.kind === "module") {
    const code = carry(source.code, assets);
    const carried = { ...code.carried, ...carryAlong(extra, code.home, assets) };
    return { ...source, code: { ...code, home: "/", data: Object.keys(carried).sort(), carried } };
  }
  if (source.kind !== "program" || source.carried) return source;
  if (source.built) return { ...source, ...freezeBuilt(source, source.built, extra, assets) };
  const paths = [...pathsOf(filesOfProgram(source.command, source.cwd)), ...extra];
  return { ...source, ...freezeProgram(source, paths, assets) };
}

/** The files that a referee's command names for these seeds, such as in/0007.txt for `in/{seed:4}.txt`. */
export function inputsOfSeeds({ command, cwd }: RefereePlan, seeds: RefereeSeed[]): string[] {
  const named = seeds.flatMap((seed) => filesNamedBy(fillPlaceholders(command, { bots: [], seed, log: "" }), cwd));
  return [...new Set(pathsOf(named.filter(({ path, kind }) => kind !== "folder" && isUsersFile(path, cwd))))];
}

/**
 * Makes a frozen copy of a referee program. One that is frozen already is copied again from its origin, with those of
 * its files that are still there.
 */
export function freezeReferee(referee: RefereePlan, extra: string[], assets: Assets): RefereePlan {
  const { command, cwd } = referee.origin ?? referee;
  const earlier = Object.keys(referee.carried ?? {})
    .map((path) => join(cwd, path))
    .filter(isFile);
  return {
    ...freezeProgram({ command, cwd }, [...pathsOf(filesOfProgram(command, cwd)), ...earlier, ...extra], assets),
    hash: programHash(command, cwd),
    origin: { command, cwd },
  };
}
