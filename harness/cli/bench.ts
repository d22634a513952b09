import { InputError } from "../../games/input-error.ts";
import { aSwitch } from "../../games/options.ts";
import { printable } from "../base/printable.ts";
import { readSettings } from "../base/settings.ts";
import type { BenchResult } from "../commands/bench/result.ts";
import { addBenchReport } from "../present/add-report.ts";
import { BENCH_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT } from "./command.ts";

const FORM_FLAGS = { markdown: aSwitch("Print a table for a pull request") };

export default {
  name: "bench",
  usage: "[entrants..]",
  describe: "Time strategies, and catch regressions against a saved baseline",
  flags: { ...BENCH_FLAGS, ...FORM_FLAGS },
  playsGames: true,
  examples: [
    ["bench ./bot.ts --save baseline", "Keep today's code and figures"],
    ["bench --against baseline", "Exit with 1 if it got slower or weaker"],
    ["bench optimal --n 10,50,100", "How cost grows with N"],
  ],
  async run(entrants, { markdown: asked, ...given }, terminal) {
    const { markdown } = readSettings(FORM_FLAGS, { markdown: asked });
    if (markdown && terminal.json) throw new InputError("choose --markdown or --json, not both");
    const [{ bench }, text] = await Promise.all([
      import("../commands/bench/bench.ts"),
      import("../present/terminal/bench-text.ts"),
    ]);
    let unsaved: BenchResult | undefined;
    const measured = await bench({
      ...given,
      entrants,
      onWarning: terminal.warn,
      onStep: (what) => terminal.note(`Timing ${what}...`),
      onMeasured(result) {
        unsaved = result;
      },
    }).catch((error: unknown) => {
      if (!unsaved) throw error;
      terminal.failLater(error);
      return unsaved;
    });
    const result = await addBenchReport(measured, given, terminal.failLater);
    const paths = [
      ...(result.out === null ? [] : [`${given.save ? "Baseline" : "Results"}: ${result.out}`]),
      ...(result.report ? [`Report: ${result.report}`] : []),
    ];
    await terminal.result(result, () =>
      markdown
        ? text.benchMarkdown(result)
        : `${text.benchText(result)}\n\n${paths.map(printable).join("\n")}`.trimEnd(),
    );
    return result.passed ? EXIT.done : EXIT.checkFailed;
  },
} satisfies Command;
