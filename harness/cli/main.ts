#!/usr/bin/env node
import { isInputError, messageOf } from "../../games/input-error.ts";
import { codeOf, isHarnessError, wayOut } from "../base/errors.ts";
import { exitNow } from "../base/exit.ts";
import { printableLines } from "../base/printable.ts";
import { readSettings } from "../base/settings.ts";
import { COMMON_FLAGS, readArguments } from "./arguments.ts";
import { EXIT } from "./command.ts";
import { readConfig } from "./config-file.ts";
import { Terminal } from "./terminal.ts";

const terminal = new Terminal();
let isVerbose = process.argv.includes("--verbose");

async function main(): Promise<number> {
  const invocation = await readArguments(process.argv.slice(2));
  if ("help" in invocation) {
    await terminal.write(`${invocation.help}\n`);
    return EXIT.done;
  }
  const { config } = readSettings(COMMON_FLAGS, invocation.given);
  const fromFile = config === undefined ? { words: [], given: {} } : readConfig(config, invocation.command.flags);
  const all = { ...fromFile.given, ...invocation.given };
  const { json, quiet, verbose } = readSettings(COMMON_FLAGS, all);
  Object.assign(terminal, { json, quiet });
  isVerbose = verbose;
  const given = Object.fromEntries(
    Object.entries(all).filter(([name, value]) => !(name in COMMON_FLAGS) && value !== undefined),
  );
  const code = await invocation.command.run(
    invocation.words.length > 0 ? invocation.words : fromFile.words,
    given,
    terminal,
  );
  const laterCode = terminal.failure ? report(terminal.failure.error) : EXIT.done;
  return code || laterCode;
}

function report(error: unknown): number {
  const isExplained =
    isInputError(error) || isHarnessError(error) || codeOf(error) === "ENOSPC" || wayOut(error) !== "";
  const text = isVerbose && error instanceof Error ? String(error.stack) : messageOf(error);
  terminal.beforeNote();
  process.stderr.write(
    `turneu: ${printableLines(text)}${text.includes(wayOut(error)) ? "" : wayOut(error)}${isExplained || isVerbose ? "" : " (--verbose shows where)"}\n`,
  );
  return isInputError(error) ? EXIT.badInput : EXIT.harnessFailed;
}

process.on("uncaughtException", (error) => exitNow(report(error)));
void main()
  .catch(report)
  .then((code) => terminal.exit(code));
