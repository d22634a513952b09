// yargs, set up to read every value as text. Each flag's own `parse` does the rest.

import yargs, { type Argv } from "yargs";
import { InputError, within } from "../../games/input-error.ts";
import { aSwitch, type Options, onOrOff, someText } from "../../games/options.ts";
import { flagOf, nameOf } from "../base/settings.ts";
import { ENCODING_FLAG } from "../session/flags.ts";
import type { Input } from "../session/input.ts";

export const OUTPUT_FLAGS = {
  json: aSwitch("Print one JSON value and nothing else"),
  quiet: aSwitch("Show no progress"),
  verbose: aSwitch("Show the stack trace of an error"),
} satisfies Options;

export const COMMON_FLAGS = {
  config: { describe: "Read flags from this JSON file; those on the command line win", parse: someText },
  ...ENCODING_FLAG,
  ...OUTPUT_FLAGS,
} satisfies Options;

export function newParser(): Argv {
  return yargs()
    .scriptName("turneu")
    .locale("en")
    .updateStrings({ "Not enough arguments following: %s": "--%s needs a value" })
    .version(false)
    .help(false)
    .exitProcess(false)
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "short-option-groups": false,
    })
    .fail((message, error) => {
      throw new InputError(message ?? error.message);
    });
}

export function declare(parser: Argv, flags: Options, group?: string): Argv {
  for (const [name, { describe, default: usual, kind }] of Object.entries(flags)) {
    // Left to itself, yargs would turn "abc" into NaN and "-5,3" into flags.
    const shape = kind === "switch" ? { type: "boolean" as const } : { type: "string" as const, requiresArg: true };
    const suffix = usual === undefined || kind === "switch" ? "" : ` [${usual}]`;
    parser.option(flagOf(name).slice(2), { describe: describe + suffix, group, ...shape });
  }
  return parser;
}

/** yargs would read `--json=yes` as false. */
function withPlainSwitches(args: string[], specs: Options): string[] {
  return args.map((arg) => {
    const [, flag, value] = /^--([\w-]+)=(.*)$/.exec(arg) ?? [];
    const isSwitch = flag !== undefined && specs[nameOf(flag)]?.kind === "switch";
    return isSwitch ? `--${flag}=${within(`--${flag}`, () => onOrOff(value))}` : arg;
  });
}

/** Splits arguments into flags and other words. A flag that is not in `specs` is passed on, for the command to refuse. */
export function splitArguments(args: string[], specs: Options): { words: string[]; input: Input } {
  const { _: words, $0: _script, ...flags } = declare(newParser(), specs).parseSync(withPlainSwitches(args, specs));
  const input: Input = {};
  for (const [flag, value] of Object.entries(flags)) {
    const name = nameOf(flag);
    const spec = Object.hasOwn(specs, name) ? specs[name] : undefined;
    if (spec && ((Array.isArray(value) && spec.kind !== "list") || Object.hasOwn(input, name))) {
      throw new InputError(`${flagOf(name)} is given more than once`);
    }
    // yargs reads any --no-NAME as false.
    if (value === false && spec && spec.kind !== "switch" && name !== "out") {
      throw new InputError(`there is no --no-${flag}; ${flagOf(name)} takes a value`);
    }
    input[name] = value;
  }
  return { words: words.map(String), input };
}
