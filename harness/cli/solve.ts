import { jsonText } from "../base/write-file.ts";
import { SOLVE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";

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
  async run(words, given, terminal) {
    expectWords(command, words, 0);
    const [{ solveBoards }, { solvedText }] = await Promise.all([
      import("../commands/solve.ts"),
      import("../present/terminal/solved-text.ts"),
    ]);
    await solveBoards(given, { onWarning: terminal.warn }, (solved, from, total) => {
      const isLast = from + solved.length === total;
      if (!terminal.json) return terminal.write(`${solved.map(solvedText).join("\n\n")}\n${isLast ? "" : "\n"}`);
      const values = solved.map(({ board, ...solution }) => ({ ...board, ...solution }));
      if (given.boardsFile === undefined && total === 1) return terminal.write(jsonText(values[0]));
      return terminal.write(`${from === 0 ? "[" : ","}${jsonText(values).slice(1, -3)}${isLast ? "\n]\n" : ""}`);
    });
    return EXIT.done;
  },
};

export default command;
