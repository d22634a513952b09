import { amount, fixed, percent, signed } from "../../base/figures.ts";
import type { Comparison, ComparisonFindings } from "../../results/comparison.ts";
import type { Field } from "../../results/field.ts";

type Fact = [name: string, value: string];

function intervalText({ elo_low, elo_high }: Comparison): string {
  if (elo_low === null) return "too few pairs for an interval";
  if (elo_low === elo_high) return "no interval: the pairs do not vary";
  return `95% interval ${signed(elo_low, fixed)} to ${signed(elo_high, fixed)}`;
}

/** The figures behind a verdict. There are none if forfeits have left the games with nothing to say. */
export function comparisonFacts(
  { labels: [a, b], game }: Field,
  { figures, isUnchecked, unit }: ComparisonFindings,
): Fact[] {
  if (isUnchecked) return [];
  const { elo, los, mean_margin, adjusted_margin, regrets, counts, llr, lower, upper } = figures;
  const facts: Fact[] = [["Elo lead", `${signed(elo, fixed)} for ${a} (${intervalText(figures)})`]];
  if (los !== null) {
    facts.push([
      "Likelihood of superiority",
      `${percent(Math.min(Math.max(los, 0.001), 0.999))} that ${a} wins more than ${b}`,
    ]);
  }
  if (mean_margin !== null) {
    const withoutLuck = typeof adjusted_margin === "number" ? `, and ${signed(adjusted_margin)} with luck removed` : "";
    facts.push(["Mean margin", `${signed(mean_margin)} for ${a}${withoutLuck}`]);
  }
  if (regrets.some((regret) => regret !== null))
    facts.push(["Mean regret", `${a} ${amount(regrets[0])}, ${b} ${amount(regrets[1])}`]);
  const tallied = (outcomes: number[]) => `${outcomes.map((count) => fixed(count)).join(" / ")} for ${a}`;
  if (game.seating.kind === "table")
    facts.push(["Boards worse, level, better", tallied([counts[0], counts[2], counts[4]])]);
  else facts.push(["Pairs by points (0 to 2)", tallied(counts)]);
  facts.push(
    ["Log-likelihood ratio", `${fixed(llr, 2)} (stops at ${fixed(lower, 2)} or ${fixed(upper, 2)})`],
    ["Model", figures.model],
    [
      "Hypotheses",
      `${a} leads by ${figures.elo0} or by ${figures.elo1} ${unit}; alpha ${figures.alpha}, beta ${figures.beta}`,
    ],
  );
  return facts;
}
