import { fixed, signed } from "../base/figures.ts";
import type { ComparisonFindings } from "./comparison.ts";
import type { Field } from "./field.ts";

interface Scale {
  format(value: number | null): string;
  unit: string;
}

function scaleOf({ ranking, game }: Field, isDirect: boolean): Scale {
  if (ranking.by === "relative") return { format: signed, unit: "percentage points" };
  if (ranking.isMean) return { format: signed, unit: `${game.measure.unit} a game` };
  if (isDirect) return { format: (value) => signed(value, fixed), unit: "Elo" };
  return { format: (value) => `${signed(value && 100 * value)}%`, unit: "of the points" };
}

/** A comparison's lead in what counts, such as "+12 Elo". */
export function leadFigure(field: Field, { figures, isDirect }: ComparisonFindings): string {
  const { format, unit } = scaleOf(field, isDirect);
  return `${format(figures.lead)} ${unit}`;
}

/** The same with its interval, such as "+12 Elo (95% interval +3 to +21)". */
export function leadText(field: Field, comparison: ComparisonFindings): string {
  const { lead_low, lead_high } = comparison.figures;
  const { format } = scaleOf(field, comparison.isDirect);
  let interval = `95% interval ${format(lead_low)} to ${format(lead_high)}`;
  if (lead_low === lead_high)
    interval = lead_low === null ? "too few boards for an interval" : "the same on every board";
  return `${leadFigure(field, comparison)} (${interval})`;
}
