import { closeSync, existsSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, isInputError } from "../../games/input-error.ts";
import { HarnessError, plainCause } from "./errors.ts";

export function writeFailure(path: string, error: unknown): HarnessError {
  return new HarnessError(`cannot write ${path}: ${plainCause(error)}`, { cause: error });
}

/** A reader, or a crash, finds the old contents or the new, never a part. */
export function replaceFile(path: string, contents: string | Iterable<string | Uint8Array>): void {
  const draft = `${path}.draft`;
  let fd: number | undefined;
  try {
    fd = openSync(draft, "w");
    for (const piece of typeof contents === "string" ? [contents] : contents) writeFileSync(fd, piece);
    renameSync(draft, path);
  } catch (error) {
    if (fd !== undefined) rmSync(draft, { force: true });
    throw isInputError(error) ? error : writeFailure(path, error);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** For a file that the user names. */
export function writeNewFile(path: string, contents: Iterable<string | Uint8Array>, force: boolean): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new InputError(`--out ${path} is not a file`);
  if (existing && !force)
    throw new InputError(`--out ${path} exists already; choose another name, or replace it with --force`);
  if (!existsSync(dirname(path))) throw new InputError(`--out ${path}: there is no folder ${dirname(path)}`);
  replaceFile(path, contents);
}

export function replaceJson(path: string, value: unknown): void {
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
