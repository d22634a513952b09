import { InputError } from "../../games/input-error.ts";
import { type Options, oneOf, someText } from "../../games/options.ts";
import { OUT_FLAGS } from "../session/flags.ts";
import { readFlags } from "../session/input.ts";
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
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 1);
    const { format, out, force } = readFlags(flags, input).values;
    if (terminal.json) throw new InputError("export has no --json; use --format jsonl");
    const { readRunOrLeague } = await import("../store/read-league.ts");
    const { exportPieces } = await import("../present/export.ts");
    const { writeNewFile } = await import("../base/write-file.ts");

    const stored = await readRunOrLeague(words[0], workspace.assets, format === "markdown" ? "results" : "games");
    if (stored.kind === "run" && stored.info.status !== "finished") {
      terminal.warn(`the run is unfinished; these are its first ${stored.ledger.games} games`);
    }
    const pieces = exportPieces(stored, format, workspace.warnings);
    if (out !== undefined) {
      await writeNewFile(out, pieces, force);
      return EXIT.done;
    }
    for (const piece of pieces) if (!(await terminal.write(piece))) break;
    return EXIT.done;
  },
};

export default command;
