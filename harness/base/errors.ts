import { isInputError, messageOf } from "../../games/input-error.ts";

/** The harness or its environment failed, for a reason that the message explains. The command exits with 3. */
export class HarnessError extends Error {
  override name = "HarnessError";
}

/** A bundle has its own copy of the class. */
export const isHarnessError = (error: unknown) => error instanceof Error && error.name === "HarnessError";

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: "permission denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EFBIG: "the file has reached the largest size allowed",
  EISDIR: "it is a folder",
  EMFILE: "too many open files",
  ENOENT: "there is no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "part of the path is a file, not a folder",
  EROFS: "the file system is read-only",
};

/** A file system's error in plain words. */
export function plainCause(error: unknown): string {
  return SYSTEM_ERRORS[codeOf(error) ?? ""] ?? messageOf(error);
}

/**
 * What to do about an error that comes of running out of something, and "" for any other. Node and V8 give no code for
 * most of these, so their texts are all that there is to go by.
 */
export function wayOut(error: unknown): string {
  const text = `${codeOf(error)} ${messageOf(error)}`;
  if (/EMFILE|ENFILE|too many open files/i.test(text)) {
    return "; raise the limit on open files (ulimit -n) or use fewer --workers, and if a module leaves files open, use --isolate";
  }
  if (/ENOMEM|OUT_OF_MEMORY|WORKER_INIT_FAILED|out of memory|allocation failed|could not allocate/i.test(text)) {
    return "; memory ran out: use fewer --workers, and hold modules to a limit with --isolate --memory";
  }
  return "";
}

/** Adds the way out to an error of the surroundings. Errors that have been put into words already stay as they are. */
export function explained(error: unknown): unknown {
  if (isInputError(error) || error instanceof ExplainedError || wayOut(error) === "") return error;
  return new ExplainedError(messageOf(error) + wayOut(error), { cause: error });
}

/** A failure of the surroundings whose message says what to do about it. */
export class ExplainedError extends HarnessError {}
