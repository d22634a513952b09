import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { shellWord } from "../../base/shell.ts";
import type { TunedOption } from "../../commands/tune/summary.ts";
import type { TuneResult } from "../../commands/tune/tune.ts";
import type { TuningManifest } from "../../commands/tune/tuning-folder.ts";
import type { Table } from "../table.ts";
import { tabulate, terminalTable, wrapped } from "../table.ts";
import { pathsText } from "./run-summary.ts";

export function tuningHeading({ game, rankBy, parameters }: TuningManifest, games: number): string {
  return printable(
    `${game}, tuning by ${rankBy}: ${counted(games, "game")} for ${counted(parameters.length, "option")}`,
  );
}

export function optionsTable(options: TunedOption[]): Table {
  return tabulate(options, [
    { title: "option", text: true, cell: ({ name }) => name },
    { title: "before", cell: ({ before }) => String(before) },
    { title: "best", cell: ({ best }) => String(best) },
    {
      title: "about as good",
      text: true,
      cell: ({ as_good, is_listed }) => [...new Set(as_good)].join(is_listed ? ", " : " to "),
    },
    { title: "mattered", text: true, cell: ({ matters }) => (matters ? "yes" : "not beyond doubt") },
  ]);
}

export function tuneText(manifest: TuningManifest, result: TuneResult): string {
  const blocks = [
    tuningHeading(manifest, result.games) + (result.status === "finished" ? "" : " (so far)"),
    terminalTable(optionsTable(result.options)),
    wrapped(result.headline),
    `${result.check?.clearly_weaker ? "The options that lost" : "Enter it as"}:\n  ${printable(shellWord(result.spec))}`,
    ...result.notes.map(wrapped),
    pathsText(result),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
