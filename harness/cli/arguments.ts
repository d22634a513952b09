import yargs, { type Argv } from "yargs";
import type { Game } from "../../games/game.ts";
import { GAMES } from "../../games/index.ts";
import { InputError, quoted, within } from "../../games/input-error.ts";
import { aSwitch, type Options, onOrOff, someText } from "../../games/options.ts";
import { MODULE_FILE } from "../base/code.ts";
import { didYouMean } from "../base/nearest.ts";
import { flagOf, type Given, nameOf } from "../base/settings.ts";
import { VERSION } from "../base/version.ts";
import { YIELDING_FLAGS } from "../session/flags.ts";
import type { Command } from "./command.ts";
import { commands } from "./commands.ts";

export const COMMON_FLAGS = {
  config: { describe: "Read flags from this JSON file; those on the command line win", parse: someText },
  json: aSwitch("Print one JSON value and nothing else"),
  quiet: aSwitch("Show no progress"),
  verbose: aSwitch("Show the stack trace of an error"),
} satisfies Options;

export type Invocation = { command: Command; words: string[]; given: Given } | { help: string };

function declare(parser: Argv, flags: Options, group: string): void {
  for (const [name, { describe, default: usual, kind }] of Object.entries(flags)) {
    // Everything is read as text and parsed by its own spec: yargs would turn "abc" into NaN and "-5,3" into flags.
    const shape = kind === "switch" ? { type: "boolean" as const } : { type: "string" as const, requiresArg: true };
    const suffix = usual === undefined || kind === "switch" ? "" : ` [${usual}]`;
    parser.option(flagOf(name).slice(2), { describe: describe + suffix, group, ...shape });
  }
}

/** The games of a family share some flags, and mean slightly different things by others, such as --length. */
function gameFlagGroups(taken: string[]): Map<string, Options> {
  const titleOf = ({ family, name }: Game) => family?.title ?? name;
  const groups = new Map(GAMES.map((game) => [titleOf(game), {} as Options]));
  for (const [title, group] of groups) {
    const games = GAMES.filter((game) => titleOf(game) === title);
    for (const [flag, option] of games.flatMap(({ options }) => Object.entries(options))) {
      if (taken.includes(flag)) continue;
      const owners = games.filter(({ options }) => flag in options);
      const only = owners.length < games.length ? `${owners.map(({ name }) => name).join(", ")}: ` : "";
      group[flag] = owners.every(({ options }) => options[flag] === option)
        ? { ...option, describe: only + option.describe }
        : { ...option, describe: `The ${flag} of a code; turneu list has each game's default`, default: undefined };
    }
  }
  return groups;
}

function baseParser(): Argv {
  return yargs()
    .scriptName("turneu")
    .locale("en")
    .version(false)
    .help(false)
    .exitProcess(false)
    .wrap(Math.min(100, process.stdout.columns || 100))
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "short-option-groups": false,
    })
    .fail((message, error) => {
      const flag = /following: (.*)/.exec(message ?? "")?.[1];
      throw new InputError(flag ? `--${flag} needs a value` : (message ?? error.message));
    });
}

function overview(): Promise<string> {
  const parser = baseParser().usage(
    "A tournament and benchmark harness for game-playing bots.\n\nUsage: turneu COMMAND [flags]",
  );
  for (const { name, usage, describe } of commands) parser.command(`${name} ${usage}`, describe);
  for (const { examples } of commands.slice(0, 5)) parser.example(`turneu ${examples[0][0]}`, examples[0][1]);
  return parser
    .epilogue("turneu COMMAND --help shows a command's flags; turneu --version shows the version.")
    .getHelp();
}

function parserFor({ name, usage, describe, flags, playsGames, examples }: Command, untyped: string[]): Argv {
  const parser = baseParser().usage(`${describe}.\n\nUsage: turneu ${name} ${usage}`.trimEnd());
  declare(parser, Object.fromEntries(Object.entries(flags).filter(([flag]) => !untyped.includes(flag))), "Flags:");
  for (const [game, options] of playsGames ? gameFlagGroups([...Object.keys(flags), ...untyped]) : []) {
    declare(parser, options, `Flags of ${game}:`);
  }
  declare(parser, COMMON_FLAGS, "Flags of every command:");
  for (const [example, purpose] of examples) parser.example(`turneu ${example}`, purpose);
  return parser;
}

/** Drops yargs's type tags, and shows --n and --k as the docs write them. */
function tidyHelp(help: string): string {
  return help
    .replace(/\s*\[(string|boolean)\]/g, "")
    .replace(/^ {2}-(\w) {5}/gm, "      --$1")
    .replace(/^ {4}(?= {2}(--| {4}))/gm, "");
}

/** A user's game may have options of these names, so with one they are read like any unknown flag. */
const LATER_FLAGS = [
  "regret",
  "guesses",
  "width",
  "height",
  "opening",
  "goal",
  "rounds",
  "noise",
  ...Object.keys(YIELDING_FLAGS),
];

function hasOwnGame(args: string[]): boolean {
  const game = args.map((arg, i) => (arg === "--game" ? args[i + 1] : /^--game=(.*)/.exec(arg)?.[1])).find(Boolean);
  return MODULE_FILE.test(game ?? "");
}

function switchesOf({ flags }: Command, untyped: string[]): (name: string) => boolean {
  const all: Options = Object.assign({}, ...GAMES.map(({ options }) => options), flags, COMMON_FLAGS);
  return (name) => all[name]?.kind === "switch" && !untyped.includes(name);
}

/** yargs reads `--json=yes` as false. */
function plainSwitches(args: string[], isSwitch: (name: string) => boolean): string[] {
  return args.map((arg) => {
    const [, flag, value] = /^--([\w-]+)=(.*)$/.exec(arg) ?? [];
    return flag && isSwitch(nameOf(flag)) ? `--${flag}=${within(`--${flag}`, () => onOrOff(value))}` : arg;
  });
}

export async function readArguments([first, ...rest]: string[]): Promise<Invocation> {
  if (first === "--version" || first === "-v") return { help: VERSION };
  if (first === "help" && rest.length > 0) return readArguments([rest[0], "--help"]);
  if (first === undefined || ["help", "--help", "-h"].includes(first)) return { help: await overview() };
  const command = commands.find(({ name }) => name === first);
  const names = commands.map(({ name }) => name);
  if (!command) {
    if (first.startsWith("-"))
      throw new InputError(`the command comes first, as in: turneu run ${first.split("=")[0]} ...`);
    throw new InputError(
      `unknown command ${quoted(first)}${didYouMean(first, names) ?? `; there are ${names.join(", ")}`}`,
    );
  }
  if (rest.includes("--help") || rest.includes("-h")) return { help: tidyHelp(await parserFor(command, []).getHelp()) };
  const untyped = hasOwnGame(rest) ? LATER_FLAGS : [];
  const parser = parserFor(command, untyped);
  const isSwitch = switchesOf(command, untyped);
  const { _: words, $0: _script, ...flags } = parser.parseSync(plainSwitches(rest, isSwitch));
  const given: Given = {};
  for (const [flag, value] of Object.entries(flags)) {
    const name = nameOf(flag);
    if ((Array.isArray(value) && command.flags[name]?.kind !== "list") || Object.hasOwn(given, name))
      throw new InputError(`${flagOf(name)} is given more than once`);
    // yargs reads any --no-NAME as false.
    const takesValue = !isSwitch(name) && !untyped.includes(name) && (name in command.flags || name in COMMON_FLAGS);
    if (value === false && takesValue && name !== "out")
      throw new InputError(`there is no --no-${flag}; ${flagOf(name)} takes a value`);
    given[name] = value;
  }
  return { command, words: words.map(String), given };
}
