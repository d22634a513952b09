import { aSwitch, type Options, oneOf } from "../../games/options.ts";
import { printable } from "../base/printable.ts";
import { readSettings, refuseUnknown } from "../base/settings.ts";
import { LANGUAGES, type LanguageName, writeStarter } from "../commands/new.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const languages = Object.keys(LANGUAGES) as LanguageName[];

const flags = {
  language: { describe: `${languages.join(", ")}; by default ts`, parse: oneOf(...languages) },
  force: aSwitch("Replace the file if it exists"),
} satisfies Options;

const command: Command = {
  name: "new",
  usage: "NAME",
  describe: "Write a working bot for the ticket game to start from",
  flags,
  examples: [["new mybot --language python", "Writes mybot.py"]],
  async run(words, given, terminal) {
    expectWords(command, words, 1);
    refuseUnknown(given, flags);
    const { language, force } = readSettings(flags, given);
    const starter = writeStarter(words[0], language, force);
    const lines = [`Wrote ${starter.file}. Try it with:`, ...starter.commands.map((text) => `  ${text}`)];
    await terminal.result(starter, () => lines.map(printable).join("\n"));
    return EXIT.done;
  },
};

export default command;
