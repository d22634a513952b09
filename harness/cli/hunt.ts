import { HUNT_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "hunt",
  usage: "BOT",
  describe: "Find a smallest board on which a bot makes a mistake",
  flags: HUNT_FLAGS,
  playsGames: true,
  examples: [
    ["hunt ./bot.ts", "Where does it go wrong?"],
    ["hunt ./bot.ts --k 1", "Only boards with K = 1"],
  ],
  async run(words, given, terminal) {
    expectWords(command, words, 1);
    const [{ hunt }, { huntText }] = await Promise.all([
      import("../commands/hunt/hunt.ts"),
      import("../present/terminal/hunt-text.ts"),
    ]);
    if (process.stderr.isTTY) terminal.note(`Hunting, for up to ${given.timeLimit ?? HUNT_FLAGS.timeLimit.default}...`);
    const result = await hunt({ ...given, bot: words[0], onWarning: terminal.warn });
    await terminal.result(result, () => huntText(result));
    return result.found ? EXIT.checkFailed : EXIT.done;
  },
};

export default command;
