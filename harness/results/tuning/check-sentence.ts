import { counted } from "../../base/figures.ts";
import { FEWEST_PAIRS } from "../../statistics/sequential.ts";
import type { Comparison } from "../comparison.ts";
import { leadFigure, leadText } from "../lead-text.ts";
import type { TournamentResults } from "../tournament-results.ts";

export const UNCHECKED_TUNING = "The tuning is unfinished, and unchecked.";

/** Whether the check has shown the tuned options to be worse, so that the old ones stay. */
export const hasLost = ({ lead_high }: Comparison) => lead_high !== null && lead_high < 0;

function boardsText({ games, boards, distinctBoards }: TournamentResults): string {
  if (distinctBoards > boards / 2) return `on ${counted(boards, "board")} that it never saw`;
  return `in ${counted(games, "further game")} on ${counted(distinctBoards, "distinct board")}`;
}

/** What the check of a tuning has shown. */
export function checkSentence(check: TournamentResults): string {
  if (!check.comparison) return UNCHECKED_TUNING;
  const { figures, isUnchecked, unit } = check.comparison;
  const { verdict, sentence, pairs, lead_low, lead_high } = figures;
  const measure = check.field.ranking.by === "relative" ? " in relative score" : "";
  const leadOf = (figure: string) =>
    `${boardsText(check)}, the tuned options have ${figure}${measure} against those from before`;
  const lead = leadOf(leadText(check.field, check.comparison));
  if (isUnchecked) return `The tuning could not be checked: ${sentence}`;
  if (verdict === "stronger") return `The tuning gained: ${lead}.`;
  if (verdict === "barely-stronger") return `The tuning gained a little: ${lead}.`;
  if (hasLost(figures)) return `The tuning lost: ${lead}. Keep the old options.`;
  if (verdict === "not-stronger") return `No gain was shown: ${lead}.`;
  const isOneSided = lead_low !== null && lead_high !== null && lead_low * lead_high > 0;
  if (isOneSided) {
    // The interval allows neither for rare large losses nor for the test's many looks, so it would promise too much.
    const soFar = leadOf(leadFigure(check.field, check.comparison));
    const why =
      unit === "normalised Elo" && pairs < FEWEST_PAIRS
        ? `Ruling out rare large losses takes at least ${FEWEST_PAIRS} boards. To settle it, give the old and the new options to compare.`
        : "That may still be chance. To settle it, --resume with more --games.";
    return `The check was too short for a verdict: ${soFar}. ${why}`;
  }
  return `No gain was shown: ${lead}. A longer check might tell: --resume with more --games.`;
}
