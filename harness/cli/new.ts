import { InputError } from "../../games/input-error.ts";
import { aSwitch, type Options, oneOf } from "../../games/options.ts";
import { printable } from "../base/printable.ts";
import { readSettings, refuseUnknown } from "../base/settings.ts";
import { LANGUAGES, type LanguageName, writeBot, writeGame } from "../commands/new.ts";
import { GAME_FLAGS } from "../session/flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const languages = Object.keys(LANGUAGES) as LanguageName[];

const flags = {
  game: { ...GAME_FLAGS.game, describe: `The game that the bot plays: ${GAME_FLAGS.game.describe}` },
  language: { describe: `${languages.join(", ")}; by default ts`, parse: oneOf(...languages) },
  force: aSwitch("Replace the file if it exists"),
} satisfies Options;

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
  async run(words, given, terminal) {
    const isGame = words.length > 1 && words[0] === "game";
    expectWords(command, words, isGame ? 2 : 1);
    if (isGame) refuseUnknown(given, flags);
    if (isGame && given.game !== undefined) throw new InputError("--game is for a new bot, not for a new game");
    const { language, force, ...ofGame } = given;
    const request = { name: words[Number(isGame)], ...readSettings(flags, { language, force }) };
    const starter = isGame ? writeGame(request) : await writeBot(request, ofGame, { onWarning: terminal.warn });
    const lines = [`Wrote ${starter.file}. Try it with:`, ...starter.commands.map((text) => `  ${text}`)];
    await terminal.result(starter, () => lines.map(printable).join("\n"));
    return EXIT.done;
  },
};

export default command;
