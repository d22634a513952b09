import { GAMES } from "../../games/index.ts";
import type { Options } from "../../games/options.ts";
import type { LoadedGame } from "../core/open-game.ts";
import type { Command } from "./command.ts";
import { commands } from "./commands.ts";
import { COMMON_FLAGS, declare, newParser } from "./parser.ts";

/** The overview has an example for each of this many commands. */
const MAIN_COMMANDS = 5;

export function overview(width: number): Promise<string> {
  const parser = newParser()
    .wrap(width)
    .usage("A tournament and benchmark harness for game-playing bots.\n\nUsage: turneu COMMAND [flags]");
  for (const { name, usage, describe } of commands) parser.command(`${name} ${usage}`, describe);
  for (const { examples } of commands.slice(0, MAIN_COMMANDS))
    parser.example(`turneu ${examples[0][0]}`, examples[0][1]);
  return parser
    .epilogue("turneu COMMAND --help shows a command's flags; turneu --version shows the version.")
    .getHelp();
}

/** Only the commands that can use a referee program have its time limit among their flags. */
function otherGamesHint(flags: Options): string {
  const takesReferee = Object.hasOwn(flags, "gameTime");
  if (!takesReferee) return "Add --game NAME to see another game's flags.";
  return `Add --game NAME to see another game's flags, or --game "cmd:COMMAND" for a referee program's.`;
}

/** Drops yargs's type tags, and shows --n and --k as the docs write them. */
function tidy(help: string): string {
  return help
    .replace(/\s*\[(string|boolean)\]/g, "")
    .replace(/^ {2}-(\w) {5}/gm, "      --$1")
    .replace(/^ {4}(?= {2}(--| {4}))/gm, "");
}

/** A command that plays games also lists the flags of one game: the chosen one, or else the default. */
export async function commandHelp(command: Command, chosen: LoadedGame | undefined, width: number): Promise<string> {
  const { name, usage, describe, flags, playsGames, examples } = command;
  const game = playsGames ? (chosen ?? GAMES[0]) : chosen;
  const parser = newParser().wrap(width).usage(`${describe}.\n\nUsage: turneu ${name} ${usage}`.trimEnd());
  const notTaken = (specs: Options) =>
    Object.fromEntries(Object.entries(specs).filter(([flag]) => !Object.hasOwn(game?.options ?? {}, flag)));
  declare(parser, notTaken(flags), "Flags:");
  if (playsGames && game) {
    declare(parser, game.options, `Flags of ${game.name}:`);
    parser.epilogue(otherGamesHint(flags));
  }
  declare(parser, notTaken(COMMON_FLAGS), "Flags of every command:");
  for (const [example, purpose] of examples) parser.example(`turneu ${example}`, purpose);
  return tidy(await parser.getHelp());
}
