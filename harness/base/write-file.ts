import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError, isInputError } from "../../games/input-error.ts";
import { HarnessError, plainCause } from "./errors.ts";

export function writeFailure(path: string, error: unknown): HarnessError {
  return new HarnessError(`cannot write ${path}: ${plainCause(error)}`, { cause: error });
}

export type Contents = string | Iterable<string | Uint8Array>;

const draftOf = (path: string) => `${path}.draft`;

function writeDraft(path: string, contents: Contents): void {
  const fd = openSync(draftOf(path), "w");
  try {
    for (const piece of typeof contents === "string" ? [contents] : contents) writeFileSync(fd, piece);
    fdatasyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Makes the renames in a folder last. */
function syncFolder(folder: string): void {
  let fd: number | undefined;
  try {
    fd = openSync(folder, "r");
    fsyncSync(fd);
  } catch {
    // Not every system can sync a folder, and those that cannot keep the renames in order anyway.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/**
 * Writes all the files to the disk, and only then puts them in place, in the order given. A reader, a crash or a power
 * cut finds the old contents of each or the new, never a part, and a full disk leaves all the old.
 */
export function replaceFiles(files: [path: string, contents: Contents][]): void {
  let current = "";
  try {
    for (const [path, contents] of files) {
      current = path;
      writeDraft(path, contents);
    }
    for (const [path] of files) {
      current = path;
      renameSync(draftOf(path), path);
    }
  } catch (error) {
    for (const [path] of files) if (statSync(draftOf(path), { throwIfNoEntry: false })?.isFile()) rmSync(draftOf(path));
    throw isInputError(error) ? error : writeFailure(current, error);
  }
  for (const folder of new Set(files.map(([path]) => dirname(path)))) syncFolder(folder);
}

export function replaceFile(path: string, contents: Contents): void {
  replaceFiles([[path, contents]]);
}

/** Writes a file that the user has named with `flag`. An existing file is replaced only with `force`. */
export function writeNewFile(
  path: string,
  contents: Iterable<string | Uint8Array>,
  force: boolean,
  flag = "--out",
): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new InputError(`${flag} ${path} is not a file`);
  if (existing && !force)
    throw new InputError(`${flag} ${path} exists already; choose another name, or replace it with --force`);
  if (!existsSync(dirname(path))) throw new InputError(`${flag} ${path}: there is no folder ${dirname(path)}`);
  replaceFile(path, contents);
}

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export function replaceJson(path: string, value: unknown): void {
  replaceFile(path, jsonText(value));
}

/** A file's bytes, each piece good until the next is asked for. */
export function* readPieces(path: string): Generator<Uint8Array> {
  const fd = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(1 << 18);
  try {
    for (let count = readSync(fd, buffer); count > 0; count = readSync(fd, buffer)) yield buffer.subarray(0, count);
  } finally {
    closeSync(fd);
  }
}
