import { isInputError, messageOf } from "../../games/input-error.ts";
import { codeOf, explained, isHarnessError } from "../base/errors.ts";
import { printableLines } from "../base/printable.ts";
import { type Workspace, withWorkspace } from "../session/workspace.ts";
import { readArguments } from "./arguments.ts";
import { EXIT } from "./command.ts";
import { type Surroundings, Terminal } from "./terminal.ts";

/** Tells the user of an error, and returns the exit code for it. */
export function showError(thrown: unknown, terminal: Terminal): number {
  const error = explained(thrown);
  const isExpected = isInputError(error) || isHarnessError(error) || codeOf(error) === "ENOSPC";
  let text = messageOf(error);
  if (terminal.verbose && thrown instanceof Error) text = String(thrown.stack);
  else if (!isExpected) text += " (--verbose shows where)";
  terminal.clearProgress();
  terminal.stderr.write(`turneu: ${printableLines(text)}\n`);
  return isInputError(error) ? EXIT.badInput : EXIT.harnessFailed;
}

async function runCommand(terminal: Terminal, args: string[], workspace: Workspace): Promise<number> {
  const invocation = await readArguments(args, terminal.width, workspace);
  if (invocation.kind === "help") {
    await terminal.write(`${invocation.text}\n`);
    return EXIT.done;
  }
  const { command, words, input, output } = invocation;
  Object.assign(terminal, output);
  const code = await command.run({ words, input, terminal, workspace });
  if (!terminal.failure) return code;
  // A failed check matters more to a script than a later error, such as a report that could not be written.
  const errorCode = showError(terminal.failure.error, terminal);
  return code === EXIT.done ? errorCode : code;
}

export async function runOn(terminal: Terminal, args: string[]): Promise<number> {
  // An error may come before the flags have been read.
  terminal.verbose = args.includes("--verbose");
  try {
    return await withWorkspace({ onWarning: terminal.warn }, (workspace) => runCommand(terminal, args, workspace));
  } catch (error) {
    return showError(error, terminal);
  }
}

/** Runs a command line, and returns its exit code. It leaves the process alone. */
export const runCli = (args: string[], surroundings: Surroundings) => runOn(new Terminal(surroundings), args);
