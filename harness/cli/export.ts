import { InputError } from "../../games/input-error.ts";
import { type Options, oneOf, someText } from "../../games/options.ts";
import { readSettings, refuseUnknown } from "../base/settings.ts";
import { OUT_FLAGS } from "../session/flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const flags = {
  format: {
    describe: "moves (CSV, a row per move), jsonl (a line per game) or markdown (the leaderboard)",
    default: "moves",
    parse: oneOf("moves", "jsonl", "markdown"),
  },
  out: { describe: "Write to this file instead of standard output", parse: someText },
  force: { ...OUT_FLAGS.force, describe: "Replace that file if it exists" },
} satisfies Options;

const command: Command = {
  name: "export",
  usage: "DIR",
  describe: "Print a run in a form for other tools",
  flags,
  examples: [["export results/night --format moves > moves.csv", "Every move with its regret"]],
  async run(words, given, terminal) {
    expectWords(command, words, 1);
    refuseUnknown(given, flags);
    if (terminal.json) throw new InputError("export has no --json; use --format jsonl");
    const { format, out, force } = readSettings(flags, given);
    const [{ withRun }, { exportRun }, { writeNewFile }] = await Promise.all([
      import("../store/read-run.ts"),
      import("../present/export.ts"),
      import("../base/write-file.ts"),
    ]);
    await withRun(
      words[0],
      async (run) => {
        if (run.manifest.status !== "finished")
          terminal.warn(`the run is unfinished; these are its first ${run.progress.games} games`);
        if (out !== undefined && given.out !== false)
          return writeNewFile(out, exportRun(run, format, terminal.warn), force);
        for (const text of exportRun(run, format, terminal.warn)) if (!(await terminal.write(text))) break;
      },
      format === "markdown" ? "standings" : "games",
    );
    return EXIT.done;
  },
};

export default command;
