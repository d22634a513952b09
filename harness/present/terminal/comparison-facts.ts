import { amount, fixed, listed, percent, signed } from "../../base/figures.ts";
import { figureName } from "../../core/ranking.ts";
import type { ComparisonFindings } from "../../results/comparison.ts";
import type { Field } from "../../results/field.ts";
import { leadText } from "../../results/lead-text.ts";
import type { Fact } from "../text-layout.ts";

/** Lists the figures behind a verdict. There are none if forfeits have made the comparison meaningless. */
export function comparisonFacts(field: Field, comparison: ComparisonFindings): Fact[] {
  const { figures, isUnchecked, isDirect, unit } = comparison;
  if (isUnchecked) return [];
  const { labels, ranking } = field;
  const [a, b, ...opponents] = labels;
  const { los, mean_margin, adjusted_margin, regrets, counts, llr, lower, upper } = figures;
  const facts: Fact[] = [
    [ranking.isMean ? `Lead in ${figureName(ranking.by)}` : "Lead", `${leadText(field, comparison)} for ${a}`],
  ];
  if (los !== null) {
    const better = ranking.isMean ? `has a better ${figureName(ranking.by)}` : "wins more";
    facts.push([
      "Likelihood of superiority",
      `${percent(Math.min(Math.max(los, 0.001), 0.999))} that ${a} ${better} than ${b}`,
    ]);
  }
  if (!isDirect) facts.push(["Opponents", listed(opponents)]);
  if (mean_margin !== null && ranking.by !== "margin") {
    const withoutLuck = typeof adjusted_margin === "number" ? `, and ${signed(adjusted_margin)} with luck removed` : "";
    facts.push(["Mean margin", `${signed(mean_margin)} for ${a}${withoutLuck}`]);
  }
  if (regrets.some((regret) => regret !== null))
    facts.push(["Mean regret", `${a} ${amount(regrets[0])}, ${b} ${amount(regrets[1])}`]);
  const tallied = (outcomes: number[]) => `${outcomes.map((count) => fixed(count)).join(" / ")} for ${a}`;
  if (isDirect) facts.push(["Pairs by points (0 to 2)", tallied(counts)]);
  else if (!ranking.isMean) facts.push(["Boards worse, level, better", tallied([counts[0], counts[2], counts[4]])]);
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
