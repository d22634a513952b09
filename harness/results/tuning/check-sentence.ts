import { counted, fixed, signed } from "../../base/figures.ts";
import type { Comparison } from "../comparison.ts";
import type { TournamentResults } from "../tournament-results.ts";

export const UNCHECKED_TUNING = "The tuning is unfinished, and unchecked.";

function leadText({ field, games, boards, distinctBoards }: TournamentResults, figures: Comparison): string {
  const { elo, elo_low, elo_high, mean_margin, adjusted_margin } = figures;
  const hasInterval = elo_low !== null && elo_low !== elo_high;
  const interval = hasInterval ? ` (95% interval ${signed(elo_low, fixed)} to ${signed(elo_high, fixed)})` : "";
  const margin = field.ranking.isMean ? `a mean margin of ${signed(adjusted_margin ?? mean_margin)}, and ` : "";
  const where =
    distinctBoards > boards / 2
      ? `on ${counted(boards, "board")} that it never saw`
      : `in ${counted(games, "further game")} on ${counted(distinctBoards, "distinct board")}`;
  return `${where}, the tuned options have ${margin}${signed(elo, fixed)} Elo${interval} against those from before`;
}

/** What the check of a tuning has shown. */
export function checkSentence(check: TournamentResults): string {
  if (!check.comparison) return UNCHECKED_TUNING;
  const { figures, isUnchecked } = check.comparison;
  const { verdict, clearly_weaker, sentence, elo_low, elo_high } = figures;
  const lead = leadText(check, figures);
  if (isUnchecked) return `The tuning could not be checked: ${sentence}`;
  if (verdict === "stronger") return `The tuning gained: ${lead}.`;
  if (clearly_weaker) return `The tuning lost: ${lead}. Keep the old options.`;
  if (verdict === "not-stronger") return `No gain was shown: ${lead}.`;
  const isOneSided = elo_low !== null && elo_high !== null && elo_low * elo_high > 0;
  if (isOneSided) {
    return `The check was too short for a verdict: ${lead}. More --check-boards, or a longer --for, would settle it.`;
  }
  return `No gain was shown: ${lead}. A longer check, by --check-boards, might tell.`;
}
