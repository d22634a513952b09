import { within } from "../../games/input-error.ts";
import { wholeNumber } from "../../games/options.ts";
import { readFlags } from "../session/input.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "replay",
  usage: "DIR GAME",
  describe: "Show a game of a run move by move, with each mistake",
  flags: {},
  examples: [["replay results/night 17", "Game 17 of that run"]],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 2);
    readFlags(command.flags, input);
    const number = within("the game's number", () => wholeNumber(1, Number.MAX_SAFE_INTEGER)(words[1]));
    const { readRunOrLeague } = await import("../store/read-league.ts");
    const { replayOf, refereeReplayOf } = await import("../commands/replay.ts");
    const { replayText, refereeReplayText } = await import("../present/terminal/replay-text.ts");

    const stored = await readRunOrLeague(words[0], workspace.assets, "games");
    const { game } = stored;
    if (game.kind === "referee-program") {
      const replay = refereeReplayOf(stored, game, number);
      await terminal.result(replay, () => refereeReplayText(replay));
    } else {
      const replay = replayOf(stored, number);
      await terminal.result(replay, () => replayText(replay, game));
    }
    return EXIT.done;
  },
};

export default command;
