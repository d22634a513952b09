import type { Given } from "../base/settings.ts";
import type { RunProgress } from "../commands/run/play-stages.ts";
import { resumeCommand, runCommand } from "../commands/run/run.ts";
import { addRunReport } from "../present/add-report.ts";
import { ProgressBar } from "../present/terminal/progress-bar.ts";
import { runSummary } from "../present/terminal/run-summary.ts";
import { EXIT } from "./command.ts";
import type { Terminal } from "./terminal.ts";

/** What `run` and `compare` have in common: progress while it plays, then the summary and the exit code. */
export async function showRun(
  command: "run" | "compare",
  entrants: string[],
  given: Given,
  terminal: Terminal,
): Promise<number> {
  const bar = new ProgressBar();
  terminal.beforeNote = () => bar.clear();
  const onProgress = (progress: RunProgress) => {
    terminal.windDownOnInterrupt();
    if (!terminal.quiet) bar.update(progress);
  };
  const hooks = { signal: terminal.signal, onProgress, onWarning: terminal.warn };
  const played = await runCommand(command, { ...given, entrants, ...hooks }).finally(() => bar.clear());
  const { run } = played;
  const result = await addRunReport(run, played.result, given, terminal.failLater);
  await terminal.result(result, () => runSummary(run, result));
  const again = result.out === null ? undefined : resumeCommand(result.out);
  if (result.status === "interrupted") {
    terminal.tell(again ? `Interrupted. Continue with: ${again}` : "Interrupted.");
    return EXIT.interrupted;
  }
  if (result.stopped) {
    terminal.tell(`Stopped: ${result.stopped}.`);
    if (again)
      terminal.tell(
        `Continue with a longer ${run.manifest.plan.limits.bank ? "--time" : "--move-time"}, or with --max-timeouts 0 to play on regardless: ${again}`,
      );
  } else if (result.passed === false) {
    terminal.tell(`--require ${run.manifest.schedule.test?.require}: that was not shown. ${result.sentence}`);
  }
  return result.stopped || result.passed === false ? EXIT.checkFailed : EXIT.done;
}
