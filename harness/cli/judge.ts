import { printable } from "../base/printable.ts";
import { JUDGE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const command: Command = {
  name: "judge",
  usage: "SOURCE..",
  describe: "Grade bots for the ticket game, or a folder of them, out of 75",
  flags: JUDGE_FLAGS,
  examples: [
    ["judge alin.cpp", "One solution, test by test"],
    ["judge class/ --feedback notes/", "A ranking, and a page for each student"],
  ],
  async run({ words: sources, input, terminal, workspace }) {
    if (sources.length === 0) expectWords(command, sources, 1);
    const { readJudgeRequest } = await import("../session/requests/judge.ts");
    const { judge } = await import("../commands/judge/judge.ts");
    const { gradeText, rankingText } = await import("../present/terminal/grade-text.ts");

    const request = await readJudgeRequest({ ...input, sources }, workspace);
    const result = await judge(request);
    const { ranking, csv, feedback } = result;
    const paths = [csv && `Ranking: ${csv}`, feedback && `Feedback: ${feedback}`].flatMap((line) => line || []);
    const where = paths.length === 0 ? "" : `\n\n${paths.map(printable).join("\n")}`;
    if (request.isRanking) await terminal.result(result, () => rankingText(ranking) + where);
    else await terminal.result(ranking[0], () => gradeText(ranking[0]) + where);
    const allAccepted = ranking.every(({ tests }) => tests.every(({ verdict }) => verdict === "accepted"));
    return allAccepted ? EXIT.done : EXIT.checkFailed;
  },
};

export default command;
