import { counted } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { pasteable, shellWord } from "../../base/shell.ts";
import type { TuneResult } from "../../commands/tune/tune.ts";
import type { Comparison } from "../../results/comparison.ts";
import { hasLost } from "../../results/tuning/check-sentence.ts";
import type { TunedOption } from "../../results/tuning/summary.ts";
import type { TuningManifest } from "../../store/tuning-folder.ts";
import { type Grid, gridOf, terminalGrid } from "../grid.ts";
import { wrapped } from "../text-layout.ts";
import { pathsText } from "./result-lines.ts";

export function tuningHeading({ game, rankBy, parameters }: TuningManifest, games: number): string {
  return printable(
    `${game}, tuning by ${rankBy}: ${counted(games, "game")} for ${counted(parameters.length, "option")}`,
  );
}

export function optionsGrid(options: TunedOption[], check: Comparison | null): Grid {
  return gridOf(options, [
    { title: "option", text: true, cell: ({ name }) => name },
    { title: "before", meaning: "Its value before the tuning.", cell: ({ before }) => String(before) },
    {
      title: check && hasLost(check) ? "tried" : "best",
      meaning: "The best value that the tuning found.",
      cell: ({ best }) => String(best),
    },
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
    `${tuningHeading(manifest, result.games)}, seed ${result.seed}${result.status === "finished" ? "" : " (so far)"}`,
    terminalGrid(optionsGrid(result.options, result.check)),
    wrapped(result.headline),
    `${result.check && hasLost(result.check) ? "The old options" : "Enter it as"}:\n  ${pasteable(shellWord(result.spec))}`,
    ...result.notes.map(wrapped),
    pathsText(result),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
