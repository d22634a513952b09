import { jsonText } from "../base/write-file.ts";
import type { SolvedGame } from "../commands/solve.ts";
import { SOLVE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

const flattened = ({ board, ...solution }: SolvedGame) => ({ ...board, ...solution });

/** Writes some values as a piece of one JSON list, which may be too long to hold in memory as a whole. */
function listPiece(values: unknown[], isFirst: boolean, isLast: boolean): string {
  const withoutBrackets = jsonText(values).slice("[".length, -"\n]\n".length);
  return `${isFirst ? "[" : ","}${withoutBrackets}${isLast ? "\n]\n" : ""}`;
}

const command: Command = {
  name: "solve",
  usage: "",
  describe: "Show a board's value, both totals and a best line",
  flags: SOLVE_FLAGS,
  playsGames: true,
  examples: [
    ["solve --k 2 --tickets -4,10,3", "One board"],
    ["solve --boards-file boards.csv", "Every board in a file"],
    ["solve --game hanoi --discs 3", "The moves for three discs"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectWords(command, words, 0);
    const { readSolveRequest } = await import("../session/requests/solve.ts");
    const { solveBoards } = await import("../commands/solve.ts");
    const { solvedText } = await import("../present/terminal/solved-text.ts");

    const request = await readSolveRequest(input, workspace);
    const isSingle = request.boards.length === 1 && !request.session.boardsFile;
    for await (const { solved, from } of solveBoards(request)) {
      const isLast = from + solved.length === request.boards.length;
      let text: string;
      if (!terminal.json) text = `${solved.map(solvedText).join("\n\n")}\n${isLast ? "" : "\n"}`;
      else if (isSingle) text = jsonText(flattened(solved[0]));
      else text = listPiece(solved.map(flattened), from === 0, isLast);
      if (!(await terminal.write(text))) break;
    }
    return EXIT.done;
  },
};

export default command;
