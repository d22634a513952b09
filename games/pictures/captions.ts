// The players' plates above a picture, and the line about the best move below it.

import { shortNames } from "./names.ts";
import { circle, INNER_WIDTH, MARGIN, rect, SEAT_COLOURS, text, WIDTH } from "./svg.ts";

const GAP = 8;
const PLATE_HEIGHT = 38;
/** A picture's own drawing begins here. */
export const BELOW_PLATES = MARGIN + PLATE_HEIGHT + GAP;
export const FOOTER_HEIGHT = 26;

export interface Plate {
  /** The line under the name, such as a score. */
  status: string;
  /** Whether the plate is outlined, because its player is to move or has won. */
  isMarked?: boolean;
  /** By default, the seat's colour. */
  colour?: string;
}

/** Draws a plate for each of one or two players, side by side. */
export function plates(names: readonly string[], seats: Plate[]): string[] {
  const width = (INNER_WIDTH + GAP) / seats.length - GAP;
  const labels = shortNames(names, width - 36);
  return seats.flatMap(({ status, isMarked, colour }, seat) => {
    const x = MARGIN + seat * (width + GAP);
    const paint = colour ?? SEAT_COLOURS[seat];
    return [
      rect(x, MARGIN, width, PLATE_HEIGHT, "rx='8' class='panel'") +
        circle(x + 16, MARGIN + PLATE_HEIGHT / 2, 8, `fill='${paint}'`) +
        text(x + 31, MARGIN + 16, labels[seat], "class='start'"),
      text(x + 31, MARGIN + 31, status, "class='start bold'"),
      isMarked ? rect(x, MARGIN, width, PLATE_HEIGHT, `rx='8' fill='none' stroke='${paint}' stroke-width='2'`) : "",
    ];
  });
}

/** Draws the last line of a picture of this height: a note on the left, and after a mistake the best move on the right. */
export function footer(height: number, note: string, best: string | undefined): string[] {
  return [
    text(MARGIN, height - 9, note, "class='start small faint'"),
    best === undefined ? "" : text(WIDTH - MARGIN, height - 9, `Best: ${best}`, "class='end small advice'"),
  ];
}
