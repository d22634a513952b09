import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { readAsset } from "../../base/assets.ts";
import { homeFor, NO_FILES } from "../../base/code.ts";
import { fillCommand, turneuCommand } from "../../base/shell.ts";
import { writeFailure } from "../../base/write-file.ts";
import { OUTPUT } from "../../players/source/languages.ts";
import { optionsText } from "../../session/spec.ts";
import { INPUTS_FOLDER } from "../../store/file-names.ts";
import { changeIndex, findVersion, readIndex, type Version } from "../../store/league-index.ts";
import { makeFolders } from "../../store/out-folder.ts";

/** Stops the games of these versions, and keeps their results. With `undo`, they play again. */
export async function retire(
  folder: string,
  labels: string[],
  undo = false,
): Promise<{ league: string; retired: string[] }> {
  // A folder that is no league is refused before anything is locked in it.
  readIndex(folder);
  if (labels.length === 0)
    throw new InputError(`name a version, as in: ${turneuCommand("league", "retire", folder, "v1")}`);
  const { versions } = await changeIndex(folder, (index = readIndex(folder)) => {
    for (const label of labels) index.versions[findVersion(index, label)].isRetired = !undo;
    return index;
  });
  return { league: folder, retired: versions.filter(({ isRetired }) => isRetired).map(({ label }) => label) };
}

/** The files of a version by their paths, and the spec that enters it once they lie in `home`. */
function filesOf({ source, sources, label }: Version): { files: Record<string, string>; specIn(home: string): string } {
  if (source.kind === "module" && sources) {
    const { code, options } = source;
    return {
      files: { ...code.carried, ...Object.fromEntries(sources) },
      specIn: (home) => `${join(home, sources[0][0])}${optionsText(options)}`,
    };
  }
  if (source.kind === "bogdan" && sources) {
    return { files: Object.fromEntries(sources), specIn: (home) => join(home, sources[0][0]) };
  }
  if (source.kind === "program" && source.built) {
    const { files, entry } = source.built;
    return {
      files: Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith(`${OUTPUT}/`))),
      specIn: (home) => `${join(home, entry)}${optionsText(source.options ?? {})}`,
    };
  }
  if (source.kind !== "program" || !source.carried || source.carried[NO_FILES])
    throw new InputError(`the league holds no source files of ${label}`);
  return { files: source.carried, specIn: (home) => `cmd:${fillCommand(source.command, { frozen: home })}` };
}

/** Writes a version's code and data into a new folder. */
export function extract(folder: string, label: string, out: string): { files: string[]; spec: string } {
  const index = readIndex(folder);
  const { files, specIn } = filesOf(index.versions[findVersion(index, label)]);
  if (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0))
    throw new InputError(`${out} exists already; name a new or an empty folder`);
  const home = homeFor(Object.keys(files), out);
  const contents = Object.entries(files)
    .filter(([path]) => basename(path) !== NO_FILES)
    .map(([path, asset]) => [join(home, path), readAsset(join(folder, INPUTS_FOLDER), asset)] as const);
  for (const [path, bytes] of contents) {
    try {
      makeFolders(dirname(path));
      writeFileSync(path, bytes, { mode: 0o755 });
    } catch (error) {
      throw writeFailure(path, error);
    }
  }
  return { files: contents.map(([path]) => path), spec: specIn(resolve(home)) };
}
