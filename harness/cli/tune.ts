import { InputError, quoted } from "../../games/input-error.ts";
import { fixed } from "../base/figures.ts";
import { printable } from "../base/printable.ts";
import { shellWord } from "../base/shell.ts";
import { TUNE_FLAGS } from "../session/command-flags.ts";
import type { Command } from "./command.ts";
import { EXIT } from "./command.ts";

export default {
  name: "tune",
  usage: "BOT",
  describe: "Find the best options for a bot, from ranges alone",
  flags: TUNE_FLAGS,
  playsGames: true,
  examples: [
    ["tune ./bot.ts --param w=0.0..2.0", "The best weight"],
    ['tune "cmd:./bot -d {d}" --param d=1..6', "A program's option"],
    ["tune --resume results/night", "Continue an interrupted tuning"],
  ],
  async run(words, given, terminal) {
    if (words.length > 1)
      throw new InputError(
        `tune takes one bot, not also ${quoted(words[1])}; repeat --param or --against for each value`,
      );
    const [{ tune }, { tuneText }, { ProgressBar, barOf }, { addTuningReport }] = await Promise.all([
      import("../commands/tune/tune.ts"),
      import("../present/terminal/tune-text.ts"),
      import("../present/terminal/progress-bar.ts"),
      import("../present/add-report.ts"),
    ]);
    const bar = new ProgressBar();
    terminal.beforeNote = () => bar.clear();
    const tuned = await tune({
      ...given,
      bot: words[0],
      signal: terminal.signal,
      onWarning: terminal.warn,
      onProgress({ games, share, best }) {
        terminal.windDownOnInterrupt();
        if (!terminal.quiet)
          bar.show(
            printable(
              `${barOf(share)} ${fixed(games)} games, best ${Object.entries(best)
                .map((pair) => pair.join("="))
                .join(" ")}`,
            ),
          );
      },
      onCheckProgress(progress) {
        terminal.windDownOnInterrupt();
        if (!terminal.quiet) bar.update(progress);
      },
    }).finally(() => bar.clear());
    const result = await addTuningReport(tuned, given, terminal.failLater);
    await terminal.result(result, () => tuneText(tuned.tuning.manifest, result));
    if (result.status === "finished") return EXIT.done;
    terminal.tell(
      result.out === null
        ? "Interrupted."
        : `Interrupted. Continue with: turneu tune --resume ${shellWord(result.out)}`,
    );
    return EXIT.interrupted;
  },
} satisfies Command;
