// Reads a list of entrants in which some stand for several, as a folder of submissions does.

import { readdirSync, statSync } from "node:fs";
import { basename, extname, isAbsolute, join, resolve } from "node:path";
import { InputError, quoted } from "../../games/input-error.ts";
import { MODULE_FILE } from "../base/code.ts";
import { plainCause } from "../base/errors.ts";
import { counted } from "../base/figures.ts";
import { readBytes } from "../base/read-file.ts";
import { sourceText } from "../players/olympiad/old-sources.ts";
import { isFile } from "../players/program-files.ts";
import { languageOf } from "../players/source/languages.ts";
import type { Session } from "./session.ts";
import { isRange, kindOfFile, MAX_LABEL, parseEntrant, parseSpecs, refuseTooMany, type Spec } from "./spec.ts";
import type { Workspace } from "./workspace.ts";

const SKIPPED_SHOWN = 5;
const LIBRARY_TEXT = /\bunit\s+bogdan\b|\bvoid\s+IncepeJoc\s*\([^)]*\)\s*\{/i;

/** Students often hand in their copy of the olympiad's library too. But Bogdan is also a student's name. */
function isLibraryCopy(path: string): boolean {
  return /^bogdan\.(cpp|pas)$/i.test(basename(path)) && LIBRARY_TEXT.test(sourceText(readBytes(path), path));
}

export const isSourceName = (name: string) => MODULE_FILE.test(name) || languageOf(name) !== undefined;

/** A plain word is a built-in strategy, even if there is a folder of that name. */
export function isFolderSpec(text: string, cwd: string): boolean {
  if (!/[/\\]|^\.\.?$/.test(text) || /^(cmd|bogdan|league|git):/.test(text)) return false;
  try {
    return statSync(resolve(cwd, text)).isDirectory();
  } catch {
    // A missing folder is still known by its closing slash, so that the error can say what is missing.
    return /^[^:=]*\/$/.test(text);
  }
}

/** Makes the spec for someone else's file. Its name is taken as it is, and never read as a label or as options. */
export function submissionAt(path: string): Spec {
  const label = basename(path, extname(path)).normalize().slice(0, MAX_LABEL);
  const text = isAbsolute(path) || /^\.\.?\//.test(path) ? path : `./${path}`;
  return { label, text, kind: kindOfFile(path), target: path, options: {}, isSubmission: true };
}

export function refuseSharedLabels(specs: Spec[]): void {
  for (const [index, { label = "", target }] of specs.entries()) {
    // Many file systems ignore case, and labels become the names of files.
    const twin = specs.slice(0, index).find((other) => other.label?.toLowerCase() === label.toLowerCase());
    if (twin)
      throw new InputError(`${twin.target} and ${target} would share the label ${quoted(label)}; rename or remove one`);
  }
}

export function submissionsIn(folder: string, { cwd, warnings }: Workspace): Spec[] {
  let names: string[];
  try {
    names = readdirSync(resolve(cwd, folder)).filter((name) => !name.startsWith("."));
  } catch (error) {
    throw new InputError(`cannot read the folder ${folder}: ${plainCause(error)}`);
  }
  const isSubmission = (name: string) =>
    isSourceName(name) && isFile(resolve(cwd, folder, name)) && !isLibraryCopy(resolve(cwd, folder, name));
  const garbled = names.find((name) => isSourceName(name) && name.includes("\ufffd") && !isSubmission(name));
  if (garbled) throw new InputError(`the name of ${join(folder, garbled)} is not in UTF-8; rename that file`);
  const specs = names
    .sort()
    .filter(isSubmission)
    .map((name) => submissionAt(join(folder, name)));
  const skipped = names.filter((name) => !isSubmission(name));
  const shown = skipped.slice(0, SKIPPED_SHOWN).join(", ") + (skipped.length > SKIPPED_SHOWN ? ", ..." : "");
  if (specs.length === 0) {
    const contents = skipped.length > 0 ? `has no source files, only ${shown}` : "is empty";
    throw new InputError(`the folder ${folder} ${contents}; it should have one source file for each submission`);
  }
  if (skipped.length > 0)
    warnings.tell(
      `skipped ${counted(skipped.length, "file")} in ${folder}, since a submission is one source file: ${shown}`,
    );
  refuseSharedLabels(specs);
  return specs;
}

export function findEntrants(entrants: unknown, workspace: Workspace): Spec[] {
  return parseSpecs(entrants, (entrant, place) =>
    typeof entrant === "string" && isFolderSpec(entrant, workspace.cwd)
      ? submissionsIn(entrant, workspace)
      : parseEntrant(entrant, place),
  );
}

/** Replaces each range of git revisions by its versions. That takes a session, which builds them. */
export async function withRanges(specs: Spec[], session: Session): Promise<Spec[]> {
  if (!specs.some(isRange)) return specs;
  const { expandRange } = await import("./git/ranges.ts");
  const expanded: Spec[] = [];
  for (const spec of specs) expanded.push(...(await expandRange(spec, session)));
  refuseTooMany(expanded);
  return expanded;
}
