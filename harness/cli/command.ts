import { InputError } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import type { Given } from "../base/settings.ts";
import type { Terminal } from "./terminal.ts";

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, harnessFailed: 3, interrupted: 130 } as const;

/** A command's file imports its library code only inside `run`, so that `--help` loads none of it. */
export interface Command {
  name: string;
  /** Its arguments, as help shows them. */
  usage: string;
  describe: string;
  flags: Options;
  /** Whether the flags of games apply. */
  playsGames?: boolean;
  examples: [command: string, purpose: string][];
  /** Returns the exit code. */
  run(words: string[], given: Given, terminal: Terminal): Promise<number>;
}

/** For a command with a fixed number of arguments. */
export function expectWords({ name, usage }: Command, words: string[], count: number): void {
  if (words.length < count) throw new InputError(`something is missing; the command is: turneu ${name} ${usage}`);
  if (words.length > count)
    throw new InputError(`${name} does not expect "${words[count]}"; the command is: turneu ${name} ${usage}`.trim());
}
