import { printable } from "../base/printable.ts";
import { readFlags } from "../session/input.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "report",
  usage: "DIR",
  describe: "Write report.html, with charts and replays, into a folder of results",
  flags: {},
  examples: [["report results/night", "For a run, a comparison or a benchmark"]],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 1);
    readFlags(command.flags, input);
    const { writeReport } = await import("../present/report/write-report.ts");
    const report = await writeReport(words[0], workspace.assets);
    await terminal.result({ report }, () => `Report: ${printable(report)}`);
    return EXIT.done;
  },
};

export default command;
