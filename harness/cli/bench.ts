import type { BenchResult } from "../commands/bench/bench.ts";
import { BENCH_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT } from "./command.ts";
import { MARKDOWN_FLAG, wantsMarkdown } from "./markdown-flag.ts";

export default {
  name: "bench",
  usage: "[entrants..]",
  describe: "Time strategies, and catch regressions against git or a saved baseline",
  flags: { ...BENCH_FLAGS, ...MARKDOWN_FLAG },
  playsGames: true,
  examples: [
    ["bench ./bot.ts --against git:main", "Exit with 1 if it got slower or weaker"],
    ["bench git:v1..HEAD:./bot.ts --report", "Time and regret, commit by commit"],
    ["bench optimal --n 10,50,100", "How cost grows with N"],
  ],
  async run({ words, input: { markdown: asked, ...input }, terminal, workspace }) {
    const markdown = wantsMarkdown(asked, terminal);
    const { readBenchRequest } = await import("../session/requests/bench.ts");
    const { bench } = await import("../commands/bench/bench.ts");
    const { addBenchReport } = await import("../present/add-report.ts");
    const { benchMarkdown, benchText } = await import("../present/terminal/bench-text.ts");
    const { pathsText } = await import("../present/terminal/result-lines.ts");

    const request = await readBenchRequest({ ...input, entrants: words }, workspace);
    let unsaved: BenchResult | undefined;
    const measured = await bench(request, {
      onStep: (what) => terminal.note(`Measuring ${what}...`),
      onProgress: terminal.logProgress,
      onMeasured(result) {
        unsaved = result;
      },
    }).catch((error: unknown) => {
      // Figures that could not be written are still shown.
      if (!unsaved) throw error;
      terminal.failLater(error);
      return unsaved;
    });
    const result = request.wantsReport ? await addBenchReport(measured, terminal.failLater) : measured;
    const paths = pathsText(result, request.savesBaseline ? "Baseline" : "Results");
    await terminal.result(result, () =>
      markdown ? benchMarkdown(result) : `${benchText(result)}\n\n${paths}`.trimEnd(),
    );
    return result.passed ? EXIT.done : EXIT.checkFailed;
  },
} satisfies Command;
