/** What went wrong, for code that must tell errors apart. No code tests the wording of a message. */
export type ErrorKind =
  "bad-input" | "wrong-encoding" | "folder-in-use" | "referee-failed" | "code-changed" | "build-failed";

/** Something the user gave is wrong. The message names the cause, and the command exits with 2. */
export class InputError extends Error {
  override name = "InputError";
  readonly kind: ErrorKind;

  constructor(message: string, options: ErrorOptions & { kind?: ErrorKind } = {}) {
    super(message, options);
    this.kind = options.kind ?? "bad-input";
  }
}

/** A user's game has a mistake in it. That stops the run, and is never held against a player. */
export class BrokenGame extends InputError {}

/** A bundle has its own copy of the class, so errors are told apart by name. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

export const kindOf = (error: unknown) => (isInputError(error) ? error.kind : undefined);

/** Runs `read`, and says where the input was when it turns out bad. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw isInputError(error) ? new InputError(`${place}: ${error.message}`, { kind: error.kind }) : error;
  }
}

/** A user's text, cut short and quoted for a message. */
export function quoted(text: string, limit = 60): string {
  return `"${text.length > limit ? `${text.slice(0, limit)}...` : text}"`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
