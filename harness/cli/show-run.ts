import { playRun } from "../commands/run/run.ts";
import type { RunOutcome } from "../commands/run/run-result.ts";
import { addRunReport } from "../present/add-report.ts";
import { runProgressText } from "../present/terminal/progress-text.ts";
import { interruptedText } from "../present/terminal/result-lines.ts";
import { runSummary } from "../present/terminal/run-summary.ts";
import { readRunRequest } from "../session/requests/run.ts";
import { continueCommand } from "../store/folder.ts";
import { type Call, EXIT } from "./command.ts";
import type { Terminal } from "./terminal.ts";

/** Says why a run did not end well, if it did not, and returns the exit code. */
function explainEnding({ run, result, stoppedBy }: RunOutcome, terminal: Terminal): number {
  if (result.status === "interrupted") {
    terminal.tell(interruptedText(result.out, "run"));
    return EXIT.interrupted;
  }
  if (result.stopped) {
    terminal.tell(`Stopped: ${result.stopped}.`);
    if (result.out !== null) {
      const ways = `with a longer ${stoppedBy}, with --keep-going to forfeit its remaining games, or with --max-timeouts 0 to play on regardless`;
      terminal.tell(`Continue ${ways}: ${continueCommand(result.out, "run")}`);
    }
    return EXIT.checkFailed;
  }
  if (result.passed === false) {
    terminal.tell(`--require ${run.schedule.test?.require}: that was not shown. ${result.sentence}`);
    return EXIT.checkFailed;
  }
  return EXIT.done;
}

/** `run` and `compare` both read a request, play it with progress, and show its summary. */
export async function showRun(
  command: "run" | "compare",
  { words, input, terminal, workspace }: Call,
): Promise<number> {
  const request = await readRunRequest(command, { ...input, entrants: words }, workspace);
  const progressText = runProgressText();
  const outcome = await playRun(request, {
    signal: terminal.signal,
    onProgress: (progress) => terminal.showProgress(progressText(progress)),
  });
  if (request.wantsReport) outcome.result = await addRunReport(outcome, terminal.failLater);
  await terminal.result(outcome.result, () => runSummary(outcome, terminal.width));
  return explainEnding(outcome, terminal);
}
