/** The harness or its environment failed, for a reason that the message explains. The command exits with 3. */
export class HarnessError extends Error {
  override name = "HarnessError";
}

/** A bundle has its own copy of the class. */
export const isHarnessError = (error: unknown) => error instanceof Error && error.name === "HarnessError";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: "permission denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EFBIG: "the file has reached the largest size allowed",
  EISDIR: "it is a folder",
  ENOENT: "there is no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "part of the path is a file, not a folder",
  EROFS: "the file system is read-only",
};

/** A file system's error in plain words. */
export function plainCause(error: unknown): string {
  return SYSTEM_ERRORS[codeOf(error) ?? ""] ?? messageOf(error);
}
