import type { PictureContext } from "../game.ts";
import type { Position } from "../tickets/board.ts";
import type { State } from "../tickets/game.ts";
import { type Take, takeText, toMove } from "../tickets/move.ts";
import { BELOW_PLATES, FOOTER_HEIGHT, footer, plates } from "./captions.ts";
import { counted } from "./counted.ts";
import { INNER_WIDTH, MARGIN, rounded, SEAT_COLOURS, svgDocument } from "./svg.ts";

const GAP = 3;
const TICKET_HEIGHT = 22;
const LINE_HEIGHT = TICKET_HEIGHT + GAP;

const STYLE = `g { letter-spacing: -0.3px }
g rect { fill: var(--panel); stroke: var(--faint); stroke-width: 0.7 }
.taken rect { fill: none; stroke: var(--panel) }
.taken text { fill: var(--faint); opacity: 0.65 }
.seat0 rect { fill: ${SEAT_COLOURS[0]}55; stroke: ${SEAT_COLOURS[0]}; stroke-width: 1.6 }
.seat1 rect { fill: ${SEAT_COLOURS[1]}55; stroke: ${SEAT_COLOURS[1]}; stroke-width: 1.6 }
.best rect { stroke: var(--best); stroke-width: 2.2; stroke-dasharray: 4 2 }`;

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

/**
 * Draws the row of tickets, wrapped over lines. Tickets that are gone are faded, those of the last move have their
 * taker's colour, and those that the best move would have taken have a dashed outline.
 */
export function picture(state: State, { names, lastMove, bestMove }: PictureContext<Take>): string {
  const { tickets } = state;
  const lastSeat = 1 - state.seat;
  const before = lastMove === undefined ? state : positionBefore(state, lastMove);
  const lastTaken = lastMove === undefined ? NOTHING : takenBy(before, lastMove);
  const bestTaken = bestMove === undefined ? NOTHING : takenBy(before, bestMove);

  // Ten tickets on a line are the easiest to count, but values such as -32768 need wider tickets.
  const hasLongValues = tickets.some((value) => String(value).length > 4);
  const columns = hasLongValues ? 8 : 10;
  const columnWidth = (INNER_WIDTH + GAP) / columns;
  const ticketWidth = rounded(columnWidth - GAP);

  const ticketLines = tickets.map((value, index) => {
    const classes: string[] = [];
    if (contains(lastTaken, index)) classes.push(`seat${lastSeat}`);
    else if (!contains(state, index)) classes.push("taken");
    if (contains(bestTaken, index)) classes.push("best");
    const x = rounded(MARGIN + (index % columns) * columnWidth);
    const y = BELOW_PLATES + Math.floor(index / columns) * LINE_HEIGHT;
    const box = `<rect width='${ticketWidth}' height='${TICKET_HEIGHT}' rx='3'/>`;
    const label = `<text x='${rounded(ticketWidth / 2)}' y='15'>${value}</text>`;
    return `<g class='${classes.join(" ")}' transform='translate(${x} ${y})'>${box}${label}</g>`;
  });

  const height = BELOW_PLATES + Math.ceil(tickets.length / columns) * LINE_HEIGHT - GAP + FOOTER_HEIGHT;
  const scores = [state.first, state.second].map((points) => ({ status: counted(points, "point") }));
  const best = bestMove === undefined ? undefined : `${takeText(bestMove)} (dashed)`;
  return svgDocument(height, `${STYLE}\ng { font-size: ${hasLongValues ? 10.3 : 11}px }`, [
    ...plates(names, scores),
    ...ticketLines,
    ...footer(height, `K = ${state.k}. The last move is in colour.`, best),
  ]);
}

export function describeMove(state: State, take: Take, names: readonly string[]): string {
  const { side, count } = toMove(take);
  const { from, to } = takenBy(state, take);
  const points = state.tickets.slice(from, to).reduce((sum, value) => sum + value, 0);
  return `${names[state.seat]} takes ${counted(count, "ticket")} from the ${side}, worth ${counted(points, "point")}.`;
}
