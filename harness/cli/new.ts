import { InputError } from "../../games/input-error.ts";
import { aSwitch, type Options, oneOf } from "../../games/options.ts";
import { printable } from "../base/printable.ts";
import { LANGUAGES, type LanguageName, type Starter, writeBot, writeGame } from "../commands/new.ts";
import { GAME_FLAGS } from "../session/flags.ts";
import { type Input, peekFlags, readFlags } from "../session/input.ts";
import type { Workspace } from "../session/workspace.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const languages = Object.keys(LANGUAGES) as LanguageName[];

const flags = {
  game: { ...GAME_FLAGS.game, describe: `The game that the bot plays: ${GAME_FLAGS.game.describe}` },
  language: { describe: `${languages.join(", ")}; by default ts`, parse: oneOf(...languages) },
  force: aSwitch("Replace the file if it exists"),
} satisfies Options;

function newGame(name: string, input: Input): Starter {
  const { language, force } = readFlags(flags, input).values;
  if (input.game !== undefined) throw new InputError("--game is for a new bot, not for a new game");
  return writeGame({ name, language, force });
}

/** A game may have an option called `language` too, but here that flag means the bot's. */
async function newBot(name: string, { language, force, ...input }: Input, workspace: Workspace): Promise<Starter> {
  const request = { name, ...peekFlags(flags, { language, force }) };
  const { openRulesSession } = await import("../session/session.ts");
  const { session, flags: given } = await openRulesSession(GAME_FLAGS, input, workspace);
  return writeBot(request, session, given.toStore);
}

const command: Command = {
  name: "new",
  usage: "[game] NAME",
  describe: "Write a working bot, or a game, to start from",
  flags,
  examples: [
    ["new mybot --language python", "Writes mybot.py"],
    ["new mybot --game pig", "A bot for another game"],
    ["new game mygame", "Writes the rules of a game"],
  ],
  async run({ words, input, terminal, workspace }) {
    const isGame = words.length > 1 && words[0] === "game";
    expectWords(command, words, isGame ? 2 : 1);
    const starter = isGame ? newGame(words[1], input) : await newBot(words[0], input, workspace);
    const lines = [`Wrote ${starter.file}. Try it with:`, ...starter.commands.map((text) => `  ${text}`)];
    await terminal.result(starter, () => lines.map(printable).join("\n"));
    return EXIT.done;
  },
};

export default command;
