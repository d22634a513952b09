import { JUDGE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectSomeWords } from "./command.ts";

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
    expectSomeWords(command, sources);
    const { readJudgeRequest } = await import("../session/requests/judge.ts");
    const { judge } = await import("../commands/judge/judge.ts");
    const { judgeText } = await import("../present/terminal/grade-text.ts");

    const request = await readJudgeRequest({ ...input, sources }, workspace);
    const result = await judge(request);
    const { ranking } = result;
    await terminal.result(request.isRanking ? result : ranking[0], () => judgeText(result, request.isRanking));
    const allAccepted = ranking.every(({ tests }) => tests.every(({ verdict }) => verdict === "accepted"));
    return allAccepted ? EXIT.done : EXIT.checkFailed;
  },
};

export default command;
