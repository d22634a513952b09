import { readFlags } from "../session/input.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "list",
  usage: "",
  describe: "List the games, their strategies and options, and the board families",
  flags: { game: { describe: "Only this game", parse: String } },
  examples: [["list --game tickets", "What can play the ticket game"]],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 0);
    readFlags(command.flags, input);
    const { openRulesSession } = await import("../session/session.ts");
    const { catalogue } = await import("../commands/list.ts");
    const { catalogueText } = await import("../present/terminal/list-text.ts");

    const chosen = input.game === undefined ? undefined : await openRulesSession(command.flags, input, workspace);
    const listed = catalogue(chosen?.session.game);
    await terminal.result(listed, () => catalogueText(listed));
    return EXIT.done;
  },
};

export default command;
