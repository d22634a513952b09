import { InputError, quoted } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import type { Input } from "../session/input.ts";
import type { Workspace } from "../session/workspace.ts";
import type { Terminal } from "./terminal.ts";

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, harnessFailed: 3, interrupted: 130 } as const;

/** One use of a command. */
export interface Call {
  /** These are the arguments that are not flags. */
  words: string[];
  input: Input;
  terminal: Terminal;
  workspace: Workspace;
}

/** A command's file imports its library code only inside `run`, so that `--help` loads none of it. */
export interface Command {
  name: string;
  /** This names its arguments, as help shows them. */
  usage: string;
  describe: string;
  flags: Options;
  /** Whether help lists the options of games. */
  playsGames?: boolean;
  examples: [command: string, purpose: string][];
  /** Returns the exit code. */
  run(call: Call): Promise<number>;
}

/** Refuses any other number of arguments than `count`. */
export function expectWords({ name, usage }: Pick<Command, "name" | "usage">, words: string[], count: number): void {
  const form = `the command is: turneu ${name} ${usage}`.trim();
  if (words.length < count) throw new InputError(`something is missing; ${form}`);
  if (words.length > count) throw new InputError(`${name} does not expect ${quoted(words[count])}; ${form}`);
}

/** Refuses a command without arguments. */
export function expectSomeWords(command: Pick<Command, "name" | "usage">, words: string[]): void {
  expectWords(command, words, Math.max(1, words.length));
}
