import { InputError, within } from "../../games/input-error.ts";
import { aSwitch, someText, wholeNumber } from "../../games/options.ts";
import { printable } from "../base/printable.ts";
import { readFlags } from "../session/input.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const gameNumber = wholeNumber(1, Number.MAX_SAFE_INTEGER);

const FLAGS = {
  html: { describe: "Write the game's viewer to this HTML file", parse: someText },
  force: aSwitch("Replace the file of --html if it exists"),
};

const command: Command = {
  name: "replay",
  usage: "DIR [GAME]",
  describe: "Show a game move by move, or list each entrant's worst games",
  flags: FLAGS,
  examples: [
    ["replay results/night", "The worst games of that run"],
    ["replay results/night 17", "Game 17, with each mistake"],
    ["replay results/night 17 --html game.html", "The same game, to watch in a browser"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, words.length > 1 ? 2 : 1);
    const { html, force } = readFlags(FLAGS, input).values;
    const number = words.length > 1 ? within("the game's number", () => gameNumber(words[1])) : undefined;
    if (html !== undefined && number === undefined) {
      throw new InputError("--html shows one game; give its number after the folder");
    }
    const { readRunOrLeague } = await import("../store/read-league.ts");
    const stored = await readRunOrLeague(words[0], workspace.assets, "games");
    if (number === undefined) {
      const { listWorstGames } = await import("../commands/list-worst.ts");
      const { worstGamesText } = await import("../present/terminal/worst-games-text.ts");
      const worst = listWorstGames(stored);
      await terminal.result({ worst }, () => worstGamesText(worst, stored));
      return EXIT.done;
    }

    if (html !== undefined) {
      const { replayPage } = await import("../present/report/replay-page.ts");
      const { writeNewFile } = await import("../base/write-file.ts");
      const { text, notes } = replayPage(stored, number);
      writeNewFile(html, [text], force, "--html");
      await terminal.result({ game: number, html, notes }, () => [`Wrote ${html}`, ...notes].map(printable).join("\n"));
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
