import type { Game } from "../../games/game.ts";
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

/** Drops yargs's type tags, and shows --n and --k as the docs write them. */
function tidy(help: string): string {
  return help
    .replace(/\s*\[(string|boolean)\]/g, "")
    .replace(/^ {2}-(\w) {5}/gm, "      --$1")
    .replace(/^ {4}(?= {2}(--| {4}))/gm, "");
}

/** With a chosen game, it lists that game's options instead of those of all the built-in games. */
export async function commandHelp(command: Command, game: LoadedGame | undefined, width: number): Promise<string> {
  const { name, usage, describe, flags, playsGames, examples } = command;
  const parser = newParser().wrap(width).usage(`${describe}.\n\nUsage: turneu ${name} ${usage}`.trimEnd());
  const notTaken = (specs: Options) =>
    Object.fromEntries(Object.entries(specs).filter(([flag]) => !Object.hasOwn(game?.options ?? {}, flag)));
  declare(parser, notTaken(flags), "Flags:");
  if (playsGames) {
    const groups = game ? new Map([[game.name, game.options]]) : gameFlagGroups(Object.keys(flags));
    for (const [title, options] of groups) declare(parser, options, `Flags of ${title}:`);
  }
  declare(parser, notTaken(COMMON_FLAGS), "Flags of every command:");
  for (const [example, purpose] of examples) parser.example(`turneu ${example}`, purpose);
  return tidy(await parser.getHelp());
}
