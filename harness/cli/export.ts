import { InputError } from "../../games/input-error.ts";
import { EXPORT_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectSomeWords } from "./command.ts";

const command: Command = {
  name: "export",
  usage: "DIR...",
  describe: "Write runs or leagues in a form for other tools",
  flags: EXPORT_FLAGS,
  examples: [
    ["export monday tuesday --format parquet --out games.parquet", "The games of two runs, with their types"],
    ["export monday --format moves > moves.csv", "Every move with its regret"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectSomeWords(command, words);
    if (terminal.json) throw new InputError("export has no --json; use --format jsonl");
    const { readExportRequest } = await import("../session/requests/export.ts");
    const { exportPieces } = await import("../present/export/export.ts");
    const { writeNewFile } = await import("../base/write-file.ts");

    const request = await readExportRequest(words, input, workspace);
    if (request.format === "parquet" && request.out === undefined && terminal.stdout.isTTY) {
      throw new InputError("Parquet is a binary format; name a file with --out, or redirect the output");
    }
    const pieces = await exportPieces(request, workspace.warnings);
    if (request.out !== undefined) {
      writeNewFile(request.out, pieces, request.force);
      return EXIT.done;
    }
    for (const piece of pieces) if (!(await terminal.write(piece))) break;
    return EXIT.done;
  },
};

export default command;
