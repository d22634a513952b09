// The arguments are read in two passes. The first finds the game, and the second knows that game's options.

import { GAMES } from "../../games/index.ts";
import { InputError, quoted } from "../../games/input-error.ts";
import type { Options, Parsed } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { VERSION } from "../base/version.ts";
import type { LoadedGame } from "../core/open-game.ts";
import { GAME_FLAGS, LIMIT_FLAGS } from "../session/flags.ts";
import { type Input, peekFlags, refuseTakenNames } from "../session/input.ts";
import type { Workspace } from "../session/workspace.ts";
import type { Command } from "./command.ts";
import { commands } from "./commands.ts";
import { type Config, readConfig } from "./config-file.ts";
import { commandHelp, overview } from "./help.ts";
import { COMMON_FLAGS, OUTPUT_FLAGS, splitArguments } from "./parser.ts";

const CONFIG_FLAGS = { config: COMMON_FLAGS.config };
const FIRST_PASS_FLAGS = { ...CONFIG_FLAGS, game: GAME_FLAGS.game, startUpTime: LIMIT_FLAGS.startUpTime };

export type Invocation =
  | { kind: "help"; text: string }
  | { kind: "command"; command: Command; words: string[]; input: Input; output: Parsed<typeof OUTPUT_FLAGS> };

function findCommand(name: string): Command {
  const command = commands.find((known) => known.name === name);
  if (command) return command;
  if (name.startsWith("-"))
    throw new InputError(`the command comes first, as in: turneu run ${name.split("=")[0]} ...`);
  const names = commands.map((known) => known.name);
  throw new InputError(
    `unknown command ${quoted(name)}${didYouMean(name, names) ?? `; there are ${names.join(", ")}`}`,
  );
}

/**
 * Loads the game that --game names, to learn its flags. A failure is ignored here, because the command loads the game
 * again and then either reports the failure or uses the copy in its folder.
 */
async function namedGame(command: Command, input: Input, workspace: Workspace): Promise<LoadedGame | undefined> {
  if (input.game === undefined || !Object.hasOwn(command.flags, "game")) return undefined;
  const { loadChosenGame } = await import("../session/choose-game.ts");
  const chosen = await loadChosenGame(input, workspace).catch(() => undefined);
  return chosen?.loaded;
}

function secondPass(command: Command, args: string[], config: Config, game: LoadedGame | undefined): Invocation {
  const own = { ...command.flags, ...COMMON_FLAGS };
  if (game) refuseTakenNames(own, game);
  // A folder may name a built-in game that the command line does not, so all their options are known too.
  const specs: Options = Object.assign({}, ...GAMES.map(({ options }) => options), own, game?.options);
  const typed = splitArguments(args, specs);
  const input: Input = {};
  const forOutput: Input = {};
  for (const [name, value] of Object.entries({ ...config.input, ...typed.input })) {
    const isForOutput = Object.hasOwn(OUTPUT_FLAGS, name) && !Object.hasOwn(game?.options ?? {}, name);
    if (isForOutput) forOutput[name] = value;
    else if (name !== "config" && value !== undefined) input[name] = value;
  }
  const words = typed.words.length > 0 ? typed.words : config.words;
  return { kind: "command", command, words, input, output: peekFlags(OUTPUT_FLAGS, forOutput) };
}

/** `width` is that of the terminal, for help. */
export async function readArguments(
  [first, ...rest]: string[],
  width: number,
  workspace: Workspace,
): Promise<Invocation> {
  if (first === "--version" || first === "-v") return { kind: "help", text: VERSION };
  if (first === "help" && rest.length > 0) return readArguments([...rest, "--help"], width, workspace);
  if (first === undefined || ["help", "--help", "-h"].includes(first))
    return { kind: "help", text: await overview(width) };
  const command = findCommand(first);

  const early = splitArguments(rest, FIRST_PASS_FLAGS).input;
  const { config: path } = peekFlags(CONFIG_FLAGS, early);
  const config = path === undefined ? { words: [], input: {} } : readConfig(path, command.flags);
  const game = await namedGame(command, { ...config.input, ...early }, workspace);
  if (rest.includes("--help") || rest.includes("-h"))
    return { kind: "help", text: await commandHelp(command, game, width) };
  return secondPass(command, rest, config, game);
}
