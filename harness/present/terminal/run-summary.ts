import { amount, counted, fixed, percent, signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { shellWord } from "../../base/shell.ts";
import type { Reported } from "../../commands/reported.ts";
import type { Comparison } from "../../commands/run/comparison.ts";
import type { RunResult } from "../../commands/run/result.ts";
import { FEWEST_BOARDS } from "../../statistics/interval.ts";
import type { Run } from "../../store/progress.ts";
import { distributionTable, leaderboardTable } from "../leaderboard-table.ts";
import { type Table, terminalTable, wrapped } from "../table.ts";
import { drawBracket } from "./bracket-drawing.ts";

export function runHeading(
  { manifest, game: { players } }: Run,
  { game, games, boards, distinct_boards, rank_by }: RunResult,
): string {
  const format = manifest.schedule.format === "compare" ? "head to head" : manifest.schedule.format.replace("-", " ");
  const distinct = distinct_boards <= boards / 2 && boards > 0 ? ` (${fixed(distinct_boards)} distinct)` : "";
  return `${game}, ${players > 2 ? `${players} players, ` : ""}${format}${rank_by === "wins" ? "" : ` by ${rank_by}`}: ${counted(games, "game")} on ${counted(boards, "board")}${distinct}, seed ${manifest.plan.seed}`;
}

/** The figures behind a verdict, as names and values. */
export function comparisonFacts({ manifest, game: { players } }: Run, test: Comparison): [string, string][] {
  const [a, b] = manifest.plan.entrants.map(({ label }) => label);
  const hasRegret = test.regrets.some((regret) => regret !== null);
  const interval =
    test.elo_low === null
      ? "too few pairs for an interval"
      : test.elo_low === test.elo_high
        ? "no interval: the pairs do not vary"
        : `95% interval ${signed(test.elo_low, fixed)} to ${signed(test.elo_high, fixed)}`;
  // The ratio has crossed a bound, yet there is no verdict.
  if (test.accepted === null && (test.llr >= test.upper || test.llr <= test.lower)) return [];
  const ifKnown = (value: unknown, name: string, text: string): [string, string][] =>
    value === null ? [] : [[name, text]];
  return [
    ["Elo lead", `${signed(test.elo, fixed)} for ${a} (${interval})`],
    ...ifKnown(
      test.los,
      "Likelihood of superiority",
      `${percent(Math.min(Math.max(test.los ?? 0, 0.001), 0.999))} that ${a} wins more than ${b}`,
    ),
    ...ifKnown(
      test.mean_margin,
      "Mean margin",
      `${signed(test.mean_margin)} for ${a}${typeof test.adjusted_margin === "number" ? `, and ${signed(test.adjusted_margin)} with luck removed` : ""}`,
    ),
    ...ifKnown(hasRegret || null, "Mean regret", `${a} ${amount(test.regrets[0])}, ${b} ${amount(test.regrets[1])}`),
    players > 2
      ? ["Boards worse, level, better", `${[0, 2, 4].map((i) => fixed(test.counts[i])).join(" / ")} for ${a}`]
      : ["Pairs by points (0 to 2)", `${test.counts.map((count) => fixed(count)).join(" / ")} for ${a}`],
    ["Log-likelihood ratio", `${fixed(test.llr, 2)} (stops at ${fixed(test.lower, 2)} or ${fixed(test.upper, 2)})`],
    ["Model", test.model],
    [
      "Hypotheses",
      `${a} leads by ${test.elo0} or by ${test.elo1} ${test.model.endsWith("normalised Elo") ? "normalised " : ""}Elo; alpha ${test.alpha}, beta ${test.beta}`,
    ],
  ];
}

function comparisonText(run: Run, test: Comparison): string {
  const facts = comparisonFacts(run, test);
  return facts.map(([name, value]) => printable(`  ${name.padEnd(run.game.players > 2 ? 29 : 27)}${value}`)).join("\n");
}

function legend({ columns }: Table, { boards }: RunResult): string {
  const has = (title: string) => columns.some((column) => column.title === title);
  return [
    has("")
      ? "± is a 95% interval."
      : boards > 0 && boards < FEWEST_BOARDS && `Intervals need ${FEWEST_BOARDS} boards.`,
    has("place") && "Score: the share of the other seats that it beat.",
    has("adjusted") && "Adjusted: the margin with luck removed.",
    has("regret") &&
      `Regret: what a game's mistakes cost${has("perfect") ? "; perfect: moves that cost nothing" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function faultsText({ faults, out }: Pick<RunResult, "faults" | "out">): string {
  const lines = faults.flatMap(({ strategy, count, game, reason, detail }) => [
    `${strategy} forfeited ${counted(count, "game")}. The first (${reason}): ${detail}`,
    ...(out === null ? [] : [`  turneu replay ${shellWord(out)} ${game}`]),
  ]);
  return lines.map(printable).join("\n");
}

export function pathsText({ out, report }: Reported & { out: string | null }): string {
  return [...(out === null ? [] : [`Results: ${out}`]), ...(report ? [`Report: ${report}`] : [])]
    .map(printable)
    .join("\n");
}

export function runSummary(run: Run, result: RunResult): string {
  const game = run.game;
  const leaderboard = leaderboardTable(result.leaderboard, game, "brief");
  const distribution = distributionTable(result.leaderboard, game.measure.unit);
  const blocks = [
    printable(runHeading(run, result)) + (result.status === "finished" ? "" : " (so far)"),
    result.bracket && drawBracket(run, Math.min(100, process.stdout.columns || 100)),
    result.games > 0 && terminalTable(leaderboard),
    distribution && terminalTable(distribution),
    wrapped(legend(leaderboard, result)),
    wrapped(result.headline),
    result.verdict && comparisonText(run, result as Comparison),
    ...result.notes.map(wrapped),
    faultsText(result),
    pathsText(result),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
