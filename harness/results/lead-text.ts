import { fixed, signed } from "../base/figures.ts";
import type { ComparisonFindings } from "./comparison.ts";
import type { Field } from "./field.ts";

/** A comparison's lead in what counts, such as "+12 Elo (95% interval +3 to +21)". */
export function leadText({ ranking, game }: Field, { figures, isDirect }: ComparisonFindings): string {
  const { lead, lead_low, lead_high } = figures;
  let format = (value: number | null) => signed(value);
  let unit = ` ${game.measure.unit} a game`;
  if (!ranking.isMean) {
    format = isDirect ? (value) => signed(value, fixed) : (value) => `${signed(value && 100 * value)}%`;
    unit = isDirect ? " Elo" : " of the points";
  }
  let interval = `95% interval ${format(lead_low)} to ${format(lead_high)}`;
  if (lead_low === lead_high)
    interval = lead_low === null ? "too few boards for an interval" : "the same on every board";
  return `${format(lead)}${unit} (${interval})`;
}
