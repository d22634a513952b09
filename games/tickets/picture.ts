import type { PictureContext, Seat } from "../game.ts";
import type { Board, Position } from "./board.ts";
import type { Take } from "./move.ts";

/** Lengths are in the SVG's own units. A picture of this width is still legible when it is shrunk to fit a phone. */
const WIDTH = 360;
/** A wide screen has room to show the picture this much larger. */
const ZOOM = 1.5;
const MARGIN = 3;
const GAP = 3;
const TICKET_HEIGHT = 20;
const LINE_HEIGHT = TICKET_HEIGHT + GAP;
/** The key begins its entry for the best move here, which leaves the left side to a player's name. */
const BEST_KEY_X = 265;
const KEY_LINE_HEIGHT = 17;
const MAX_NAME_LENGTH = 20;

/**
 * An image cannot use the page's style sheet, so the report's colours are repeated here. The picture paints its own
 * background, so that it stays legible in a browser that does not tell images about the dark theme.
 */
const STYLE = `<style>
svg { --paper: #fff; --ink: #1b1f26; --faint: #59616d; --faded: #8a919c; --panel: #f4f6f8;
  --first: #cfe6f7; --second: #fbdfc4; --best: #00784f }
@media (prefers-color-scheme: dark) {
  svg { --paper: #15181d; --ink: #e4e7ec; --faint: #a2aab6; --faded: #6f7783; --panel: #1f242b;
    --first: #17466a; --second: #6b3a12; --best: #4fd6a0 }
}
svg { background: var(--paper); font: 11px system-ui, sans-serif; letter-spacing: -0.2px }
rect { fill: var(--panel); stroke: var(--faint); stroke-width: 0.7 }
text { fill: var(--ink); text-anchor: middle }
.taken rect { fill: none; stroke: none }
.taken text { fill: var(--faded) }
.seat0 rect { fill: var(--first); stroke: var(--ink); stroke-width: 1.6 }
.seat1 rect { fill: var(--second); stroke: var(--ink); stroke-width: 1.6 }
.best rect { stroke: var(--best); stroke-width: 2.2; stroke-dasharray: 4 2 }
.key text { text-anchor: start }
</style>`;

const NOTHING: Position = { from: 0, to: 0 };

function contains({ from, to }: Position, index: number): boolean {
  return from <= index && index < to;
}

/** Returns the tickets that remained before `take` led to the given position. */
function positionBefore({ from, to }: Position, take: Take): Position {
  return take > 0 ? { from: from - take, to } : { from, to: to + Math.abs(take) };
}

/** Returns the tickets that `take` removes from the given position. */
function takenBy({ from, to }: Position, take: Take): Position {
  return take > 0 ? { from, to: from + take } : { from: to - Math.abs(take), to };
}

/** Shortens a name to fit the key, and escapes it. A single character that XML forbids would blank the whole image. */
function nameMarkup(name: string): string {
  const characters = [...name];
  const short = characters.length > MAX_NAME_LENGTH ? `${characters.slice(0, MAX_NAME_LENGTH - 1).join("")}…` : name;
  return short
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

function keyEntry(className: string, x: number, y: number, label: string): string {
  const sample = "<rect y='4' width='18' height='12' rx='3'/>";
  return `<g class='key ${className}' transform='translate(${x} ${y})'>${sample}<text x='24' y='14'>${label}</text></g>`;
}

/**
 * Draws the row of tickets, wrapped over lines. Tickets that are gone are faded, those of the last move have their
 * taker's colour, and those that the best move would have taken have a dashed outline.
 *
 * A report stores only what changes from one picture to the next, line by line. Each ticket therefore has its own line
 * of SVG, and the key never changes. Attributes are in single quotes, which JSON need not escape.
 */
export function picture(
  state: Board & Position & { seat: Seat },
  { names, lastMove, bestMove }: PictureContext<Take>,
): string {
  const { tickets } = state;
  const lastSeat = 1 - state.seat;
  const before = lastMove === undefined ? state : positionBefore(state, lastMove);
  const lastTaken = lastMove === undefined ? NOTHING : takenBy(before, lastMove);
  const bestTaken = bestMove === undefined ? NOTHING : takenBy(before, bestMove);

  // Ten tickets on a line are the easiest to count, but values such as -32768 need wider tickets.
  const hasLongValues = tickets.some((value) => String(value).length > 4);
  const columns = hasLongValues ? 8 : 10;
  const columnWidth = WIDTH / columns;
  const ticketWidth = columnWidth - GAP;

  const ticketLines = tickets.map((value, index) => {
    const classes: string[] = [];
    if (contains(lastTaken, index)) classes.push(`seat${lastSeat}`);
    else if (!contains(state, index)) classes.push("taken");
    if (contains(bestTaken, index)) classes.push("best");
    const x = MARGIN + (index % columns) * columnWidth;
    const y = MARGIN + Math.floor(index / columns) * LINE_HEIGHT;
    const box = `<rect width='${ticketWidth}' height='${TICKET_HEIGHT}' rx='3'/>`;
    const label = `<text x='${ticketWidth / 2}' y='14'>${value}</text>`;
    return `<g class='${classes.join(" ")}' transform='translate(${x} ${y})'>${box}${label}</g>`;
  });

  const keyY = MARGIN + Math.ceil(tickets.length / columns) * LINE_HEIGHT;
  const width = WIDTH - GAP + 2 * MARGIN;
  const height = keyY + 2 * KEY_LINE_HEIGHT + MARGIN;
  return [
    `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${width} ${height}' width='${ZOOM * width}' height='${ZOOM * height}'>`,
    STYLE,
    ...ticketLines,
    keyEntry("seat0", MARGIN, keyY, `last move, by ${nameMarkup(names[0])}`),
    keyEntry("seat1", MARGIN, keyY + KEY_LINE_HEIGHT, `last move, by ${nameMarkup(names[1])}`),
    keyEntry("best", BEST_KEY_X, keyY, "best move"),
    "</svg>",
  ].join("\n");
}
