// The lines that the results of several commands have in common.

import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { turneuCommand } from "../../base/shell.ts";
import type { ReportOutcome } from "../../commands/report-outcome.ts";
import type { NotStarted } from "../../core/plan.ts";
import { keyLine } from "../../players/cannot-start.ts";
import type { FirstFault } from "../../results/tables.ts";
import { continueCommand } from "../../store/folder.ts";

export function notStartedText(notStarted: NotStarted[]): string {
  return notStarted
    .map(({ strategy, detail }) => printable(`${strategy} did not start: ${keyLine(detail)}`))
    .join("\n");
}

export function faultsText(faults: FirstFault[], folder: string | null): string {
  const lines = faults.flatMap(({ strategy, count, game, reason, detail }) => [
    `${strategy} forfeited ${counted(count, "game")}. The first (${reason}): ${detail}`,
    ...(folder === null ? [] : [`  ${turneuCommand("replay", folder, String(game))}`]),
  ]);
  return lines.map(printable).join("\n");
}

export function pathsText({ out, report }: ReportOutcome & { out: string | null }, title = "Results"): string {
  const lines: string[] = [];
  if (out !== null) lines.push(`${title}: ${out}`);
  if (report) lines.push(`Report: ${report}`);
  return lines.map(printable).join("\n");
}

/** Only a command that has a folder can be continued. */
export function interruptedText(folder: string | null, kind: "run" | "tuning"): string {
  return folder === null ? "Interrupted." : `Interrupted. Continue with: ${continueCommand(folder, kind)}`;
}
