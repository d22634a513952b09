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
  async run({ words: sources, input, terminal, workspace }) {
    if (sources.length === 0) expectWords(command, sources, 1);
    const { readJudgeRequest } = await import("../session/requests/judge.ts");
    const { judge } = await import("../commands/judge.ts");
    const { gradeText, rankingText } = await import("../present/terminal/grade-text.ts");

    const result = await judge(await readJudgeRequest({ ...input, sources }, workspace));
    const { ranking, csv } = result;
    const where = csv === undefined ? "" : `\n\nRanking: ${printable(csv)}`;
    if (sources.length === 1) await terminal.result(ranking[0], () => gradeText(ranking[0]) + where);
    else await terminal.result(result, () => rankingText(ranking) + where);
    const allAccepted = ranking.every(({ tests }) => tests.every(({ verdict }) => verdict === "accepted"));
    return allAccepted ? EXIT.done : EXIT.checkFailed;
  },
};

export default command;
