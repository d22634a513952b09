import { printable } from "../base/printable.ts";
import { JUDGE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "judge",
  usage: "SOURCE..",
  describe: "Grade olympiad solutions in C++ or Pascal out of 75",
  flags: JUDGE_FLAGS,
  examples: [
    ["judge alin.cpp", "One solution, test by test"],
    ["judge class/*.pas class/*.cpp", "A ranking, also as CSV"],
  ],
  async run(sources, given, terminal) {
    if (sources.length === 0) expectWords(command, sources, 1);
    const [{ judge }, text] = await Promise.all([
      import("../commands/judge.ts"),
      import("../present/terminal/grade-text.ts"),
    ]);
    const result = await judge({ ...given, sources, onWarning: terminal.warn });
    const { ranking, csv } = result;
    const where = csv === undefined ? "" : `\n\nRanking: ${printable(csv)}`;
    if (sources.length === 1) await terminal.result(ranking[0], () => text.gradeText(ranking[0]) + where);
    else await terminal.result(result, () => text.rankingText(ranking) + where);
    return ranking.every(({ tests }) => tests.every(({ verdict }) => verdict === "accepted"))
      ? EXIT.done
      : EXIT.checkFailed;
  },
};

export default command;
