import { InputError, messageOf } from "../../games/input-error.ts";
import { HarnessError } from "./errors.ts";

/** An error on its way from another thread or machine. As it is, it would lose its class, and with it the exit code. */
export interface Failure {
  kind: string;
  message: string;
  stack?: string;
}

export function toFailure(error: unknown): Failure {
  const { name = "Error", stack } = error instanceof Error ? error : {};
  return { kind: name, message: messageOf(error), stack };
}

export function fromFailure({ kind, message, stack }: Failure): Error {
  const Kind = { InputError, HarnessError }[kind] ?? Error;
  return Object.assign(new Kind(message), stack && { stack });
}
