import { type ErrorKind, InputError, kindOf, messageOf } from "../../games/input-error.ts";
import { HarnessError } from "./errors.ts";

/** An error on its way from another thread or machine. Sent as it is, it would lose its class and its kind. */
export interface Failure {
  name: string;
  kind?: ErrorKind;
  message: string;
  stack?: string;
}

export function toFailure(error: unknown): Failure {
  const { name = "Error", stack } = error instanceof Error ? error : {};
  return { name, kind: kindOf(error), message: messageOf(error), stack };
}

export function fromFailure({ name, kind, message, stack }: Failure): Error {
  let error = new Error(message);
  if (name === "InputError") error = new InputError(message, { kind });
  if (name === "HarnessError") error = new HarnessError(message);
  if (stack) error.stack = stack;
  return error;
}
