import { refuseUnknown } from "../base/settings.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "list",
  usage: "",
  describe: "List the games, their strategies and options, and the board families",
  flags: { game: { describe: "Only this game", parse: String } },
  examples: [["list --game tickets", "What can play the ticket game"]],
  async run(words, given, terminal) {
    expectWords(command, words, 0);
    refuseUnknown(given, command.flags);
    const [{ catalogue }, { catalogueText }] = await Promise.all([
      import("../commands/list.ts"),
      import("../present/terminal/list-text.ts"),
    ]);
    const listed = await catalogue(given.game === undefined ? undefined : String(given.game), {
      onWarning: terminal.warn,
    });
    await terminal.result(listed, () => catalogueText(listed));
    return EXIT.done;
  },
};

export default command;
