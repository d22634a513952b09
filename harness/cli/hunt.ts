import { durationText } from "../base/units.ts";
import { HUNT_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "hunt",
  usage: "BOT",
  describe: "Find a smallest board on which a bot makes a mistake, or differs from another",
  flags: HUNT_FLAGS,
  playsGames: true,
  examples: [
    ["hunt ./bot.ts", "Where does it go wrong?"],
    ["hunt ./bot.ts --k 1", "Only boards with K = 1"],
    ["hunt ./bot.ts --against ./old.ts", "Where do the two choose differently?"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 1);
    const { readHuntRequest } = await import("../session/requests/hunt.ts");
    const { hunt } = await import("../commands/hunt/hunt.ts");
    const { differenceText, huntText } = await import("../present/terminal/hunt-text.ts");

    const request = await readHuntRequest({ ...input, bot: words[0] }, workspace);
    if (terminal.stderr.isTTY) terminal.note(`Hunting, for up to ${durationText(request.timeLimitMs)}...`);
    if (request.against) {
      const { huntDifference } = await import("../commands/hunt/difference.ts");
      const result = await huntDifference(request, request.against);
      await terminal.result(result, () => differenceText(result));
      return result.found ? EXIT.checkFailed : EXIT.done;
    }
    const result = await hunt(request);
    await terminal.result(result, () => huntText(result));
    return result.found ? EXIT.checkFailed : EXIT.done;
  },
};

export default command;
