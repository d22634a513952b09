import { counted } from "../../base/figures.ts";
import type { Comparison } from "../comparison.ts";
import { leadText } from "../lead-text.ts";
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
  const { figures, isUnchecked } = check.comparison;
  const { verdict, sentence, lead_low, lead_high } = figures;
  const lead = `${boardsText(check)}, the tuned options have ${leadText(check.field, check.comparison)} against those from before`;
  if (isUnchecked) return `The tuning could not be checked: ${sentence}`;
  if (verdict === "stronger") return `The tuning gained: ${lead}.`;
  if (verdict === "barely-stronger") return `The tuning gained a little: ${lead}.`;
  if (hasLost(figures)) return `The tuning lost: ${lead}. Keep the old options.`;
  if (verdict === "not-stronger") return `No gain was shown: ${lead}.`;
  const isOneSided = lead_low !== null && lead_high !== null && lead_low * lead_high > 0;
  if (isOneSided) {
    return `The check was too short for a verdict: ${lead}. To settle it, --resume with more --games.`;
  }
  return `No gain was shown: ${lead}. A longer check might tell: --resume with more --games.`;
}
