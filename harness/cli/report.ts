import { printable } from "../base/printable.ts";
import { refuseUnknown } from "../base/settings.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "report",
  usage: "DIR",
  describe: "Write report.html, with charts and replays, into a folder of results",
  flags: {},
  examples: [["report results/night", "For a run, a comparison or a benchmark"]],
  async run(words, given, terminal) {
    expectWords(command, words, 1);
    refuseUnknown(given, command.flags);
    const report = await (await import("../present/report/write-report.ts")).writeReport(words[0]);
    await terminal.result({ report }, () => `Report: ${printable(report)}`);
    return EXIT.done;
  },
};

export default command;
