import { RATE_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectSomeWords } from "./command.ts";

const command: Command = {
  name: "rate",
  usage: "SOURCE...",
  describe: "Rate the players of runs, CSV files and PGN files together",
  flags: RATE_FLAGS,
  examples: [
    ["rate games.pgn --anchor Stockfish=3000 --report", "Engine games, on a known scale"],
    ["rate monday tuesday", "Two runs as one"],
    ["rate club.csv --first Host --second Guest --result Outcome", "A spreadsheet with headings of its own"],
  ],
  async run({ words, input, terminal, workspace }) {
    expectSomeWords(command, words);
    const { readRateRequest } = await import("../session/requests/rate.ts");
    const { rate, rateResultOf } = await import("../commands/rate.ts");
    const { addRateReport } = await import("../present/add-report.ts");
    const { rateText } = await import("../present/terminal/rate-text.ts");

    const request = await readRateRequest(words, input, workspace);
    const outcome = await addRateReport(rate(request), terminal.failLater);
    // The JSON result lists every pairing, which is slow for many players, so it is made only if it is wanted.
    await terminal.result(terminal.json && rateResultOf(outcome), () => rateText(outcome));
    return EXIT.done;
  },
};

export default command;
