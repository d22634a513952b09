import { InputError, quoted } from "../../games/input-error.ts";
import { TUNE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT } from "./command.ts";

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
  async run({ words, input, terminal, workspace }) {
    if (words.length > 1) {
      throw new InputError(
        `tune takes one bot, not also ${quoted(words[1])}; repeat --param or --against for each value`,
      );
    }
    const { readTuneRequest } = await import("../session/requests/tune.ts");
    const { tune } = await import("../commands/tune/tune.ts");
    const { addTuningReport } = await import("../present/add-report.ts");
    const { runProgressText, tuneProgressText } = await import("../present/terminal/progress-text.ts");
    const { interruptedText } = await import("../present/terminal/result-lines.ts");
    const { tuneText } = await import("../present/terminal/tune-text.ts");

    const request = await readTuneRequest({ ...input, bot: words[0] }, workspace);
    const checkProgressText = runProgressText();
    const outcome = await tune(request, {
      signal: terminal.signal,
      onProgress: (progress) => terminal.showProgress(tuneProgressText(progress)),
      onCheckProgress: (progress) => terminal.showProgress(checkProgressText(progress)),
    });
    const result = request.wantsReport ? await addTuningReport(outcome, terminal.failLater) : outcome.result;
    await terminal.result(result, () => tuneText(outcome.tuning.manifest, result));
    if (result.status === "finished") return EXIT.done;
    terminal.tell(interruptedText(result.out, "tuning"));
    return EXIT.interrupted;
  },
} satisfies Command;
