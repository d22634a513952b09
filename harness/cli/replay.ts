import { within } from "../../games/input-error.ts";
import { wholeNumber } from "../../games/options.ts";
import { refuseUnknown } from "../base/settings.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "replay",
  usage: "DIR GAME",
  describe: "Show a game of a run move by move, with each mistake",
  flags: {},
  examples: [["replay results/night 17", "Game 17 of that run"]],
  async run(words, given, terminal) {
    expectWords(command, words, 2);
    refuseUnknown(given, command.flags);
    const number = within("the game's number", () => wholeNumber(1, Number.MAX_SAFE_INTEGER)(words[1]));
    const [{ withRun }, { replayOf, refereeReplayOf }, { replayText, refereeReplayText }] = await Promise.all([
      import("../store/read-run.ts"),
      import("../commands/replay.ts"),
      import("../present/terminal/replay-text.ts"),
    ]);
    await withRun(
      words[0],
      (run) => {
        if (run.game.reported) {
          const played = refereeReplayOf(run, number);
          return terminal.result(played, () => refereeReplayText(played));
        }
        const replay = replayOf(run, number);
        return terminal.result(replay, () => replayText(replay, run.game));
      },
      "games",
    );
    return EXIT.done;
  },
};

export default command;
