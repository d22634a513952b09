import { within } from "../../games/input-error.ts";
import { wholeNumber } from "../../games/options.ts";
import { readFlags } from "../session/input.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const gameNumber = wholeNumber(1, Number.MAX_SAFE_INTEGER);

const command: Command = {
  name: "replay",
  usage: "DIR [GAME]",
  describe: "Show a game move by move, or list each entrant's worst games",
  flags: {},
  examples: [
    ["replay results/night", "The worst games of that run"],
    ["replay results/night 17", "Game 17, with each mistake"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, words.length > 1 ? 2 : 1);
    readFlags(command.flags, input);
    const number = words.length > 1 ? within("the game's number", () => gameNumber(words[1])) : undefined;
    const { readRunOrLeague } = await import("../store/read-league.ts");
    const stored = await readRunOrLeague(words[0], workspace.assets, "games");
    if (number === undefined) {
      const { listWorstGames } = await import("../commands/list-worst.ts");
      const { worstGamesText } = await import("../present/terminal/worst-games-text.ts");
      const worst = listWorstGames(stored);
      await terminal.result({ worst }, () => worstGamesText(worst, stored));
      return EXIT.done;
    }

    const { replayOf } = await import("../commands/replay.ts");
    const { refereeReplayOf } = await import("../commands/referee-replay.ts");
    const { replayText, refereeReplayText } = await import("../present/terminal/replay-text.ts");
    const { game } = stored;
    if (game.kind === "referee-program") {
      const replay = refereeReplayOf(stored, game, number);
      await terminal.result(replay, () => refereeReplayText(replay, game));
    } else {
      const replay = replayOf(stored, number);
      await terminal.result(replay, () => replayText(replay, game));
    }
    return EXIT.done;
  },
};

export default command;
