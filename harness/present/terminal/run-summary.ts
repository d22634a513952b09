import { amount, counted, fixed, percent, signed } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import { shellWord } from "../../base/shell.ts";
import type { Comparison } from "../../commands/run/comparison.ts";
import type { RunResult } from "../../commands/run/result.ts";
import type { Run } from "../../store/progress.ts";
import { distributionTable, leaderboardTable } from "../leaderboard-table.ts";
import { type Table, terminalTable } from "../table.ts";
import { drawBracket } from "./bracket-drawing.ts";

export function runHeading({ manifest }: Run, { game, games, boards }: RunResult): string {
  const format = manifest.schedule.format === "compare" ? "head to head" : manifest.schedule.format.replace("-", " ");
  return `${game}, ${format}: ${counted(games, "game")} on ${counted(boards, "board")}, seed ${manifest.plan.seed}`;
}

/** The figures behind a verdict, as names and values. */
export function comparisonFacts(test: Comparison, [a, b]: string[]): [string, string][] {
  const hasRegret = test.regrets.some((regret) => regret !== null);
  const interval = `95% interval ${signed(test.elo_low, fixed)} to ${signed(test.elo_high, fixed)}`;
  return [
    [
      "Elo lead",
      `${signed(test.elo, fixed)} (${test.elo_low === test.elo_high ? "no interval: the pairs do not vary" : interval})`,
    ],
    ["Likelihood of superiority", percent(test.los)],
    ["Mean margin", signed(test.mean_margin)],
    ...(hasRegret
      ? [["Mean regret", `${a} ${amount(test.regrets[0])}, ${b} ${amount(test.regrets[1])}`] as [string, string]]
      : []),
    ["Pairs by points (0 to 2)", test.counts.map((count) => fixed(count)).join(" / ")],
    ["Log-likelihood ratio", `${fixed(test.llr, 2)} (stops at ${fixed(test.lower, 2)} or ${fixed(test.upper, 2)})`],
    ["Model", test.model],
    ["Hypotheses", `a lead of ${test.elo0} or of ${test.elo1} Elo; alpha ${test.alpha}, beta ${test.beta}`],
  ];
}

function comparisonText(run: Run, test: Comparison): string {
  const facts = comparisonFacts(
    test,
    run.manifest.plan.entrants.map(({ label }) => label),
  );
  return [test.sentence, "", ...facts.map(([name, value]) => `  ${name.padEnd(27)}${value}`)].map(printable).join("\n");
}

function legend({ columns }: Table): string {
  const has = (title: string) => columns.some((column) => column.title === title);
  return [
    has("") && "± is a 95% interval.",
    has("regret") &&
      `Regret: what a game's mistakes cost${has("perfect") ? "; perfect: moves that cost nothing" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function faultsText({ faults, out }: RunResult): string {
  const lines = faults.flatMap(({ strategy, count, game, reason, detail }) => [
    `${strategy} forfeited ${counted(count, "game")}. The first (${reason}): ${detail}`,
    ...(out === null ? [] : [`  turneu replay ${shellWord(out)} ${game}`]),
  ]);
  return lines.map(printable).join("\n");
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
    legend(leaderboard),
    result.verdict && comparisonText(run, result as Comparison),
    faultsText(result),
    [...(result.out === null ? [] : [`Results: ${result.out}`]), ...(result.report ? [`Report: ${result.report}`] : [])]
      .map(printable)
      .join("\n"),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
