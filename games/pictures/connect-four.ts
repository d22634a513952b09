import { lineAt, type State } from "../connect-four.ts";
import type { PictureContext, Seat } from "../game.ts";
import { BELOW_PLATES, FOOTER_HEIGHT, footer, plates } from "./captions.ts";
import { circle, INNER_WIDTH, rect, rounded, svgDocument, text, use, WIDTH } from "./svg.ts";

const DISC_COLOURS = ["#e5403a", "#f7c531"];
const RIM_COLOURS = ["#b52823", "#d19c0b"];
/** The frame reaches this far beyond the cells. */
const FRAME = 6;
const MAX_CELL = 48;
const MAX_GRID_HEIGHT = 340;
const NUMBERS_HEIGHT = 16;

const STYLE = `.hole { fill: var(--paper) }
.better { fill: none; stroke: var(--best); stroke-width: 3; stroke-dasharray: 5 3 }
.four { stroke: #fff; stroke-width: 4; stroke-linecap: round }`;

type Cell = { column: number; row: number };

/** Returns the two ends of each line of four or more that goes through a disc. */
function linesThrough({ columns }: State, disc: Cell): [Cell, Cell][] {
  const seat = columns[disc.column][disc.row];
  const endOfRun = (right: number, up: number): Cell => {
    let { column, row } = disc;
    while (columns[column + right]?.[row + up] === seat) {
      column += right;
      row += up;
    }
    return { column, row };
  };
  const upright: [Cell, Cell] = [endOfRun(0, -1), endOfRun(0, 1)];
  const across = [-1, 0, 1].map((up): [Cell, Cell] => [endOfRun(-1, -up), endOfRun(1, up)]);
  return [upright, ...across].filter(([from, to]) => to.column - from.column >= 3 || to.row - from.row >= 3);
}

function statusOf({ winner, room, seat }: State, owner: Seat): { status: string; isMarked: boolean } {
  // The text of a position calls the discs X and O.
  const letter = "XO"[owner];
  if (winner === owner) return { status: `${letter} wins`, isMarked: true };
  if (winner !== null) return { status: letter, isMarked: false };
  if (room === 0) return { status: `${letter} draws`, isMarked: false };
  return { status: seat === owner ? `${letter} to move` : letter, isMarked: seat === owner };
}

/** Draws the frame with its discs. The last disc has a dot, and a dashed ring shows where the best move would have landed. */
export function picture(state: State, { names, lastMove, bestMove }: PictureContext<number>): string {
  const { columns } = state;
  const cell = Math.min(MAX_CELL, (INNER_WIDTH - 2 * FRAME) / columns.length, MAX_GRID_HEIGHT / state.height);
  const radius = 0.41 * cell;
  const left = (WIDTH - columns.length * cell) / 2;
  const bottom = BELOW_PLATES + FRAME + state.height * cell;
  const xOf = (column: number) => rounded(left + (column + 0.5) * cell);
  const yOf = (row: number) => rounded(bottom - (row + 0.5) * cell);

  const shapes = DISC_COLOURS.map((colour, seat) => {
    const rim = circle(0, 0, 0.7 * radius, `fill='none' stroke='${RIM_COLOURS[seat]}' stroke-width='1.5'`);
    return `<g id='disc${seat}'>${circle(0, 0, radius, `fill='${colour}'`)}${rim}</g>`;
  });
  const cells = columns.flatMap((discs, column) =>
    Array.from({ length: state.height }, (_, row) =>
      use(row < discs.length ? `disc${discs[row]}` : "hole", xOf(column), yOf(row)),
    ),
  );

  const last = lastMove === undefined ? undefined : { column: lastMove - 1, row: columns[lastMove - 1].length - 1 };
  const winningLines = (last ? linesThrough(state, last) : []).map(
    ([from, to]) => `<path class='four' d='M${xOf(from.column)} ${yOf(from.row)}L${xOf(to.column)} ${yOf(to.row)}'/>`,
  );
  let bestRing = "";
  if (bestMove !== undefined) {
    const row = columns[bestMove - 1].length - (bestMove === lastMove ? 1 : 0);
    bestRing = circle(xOf(bestMove - 1), yOf(row), 0.72 * radius, "class='better'");
  }

  const height = bottom + FRAME + NUMBERS_HEIGHT + FOOTER_HEIGHT - 4;
  const seats = DISC_COLOURS.map((colour, seat) => ({ ...statusOf(state, seat), colour }));
  const frameWidth = columns.length * cell + 2 * FRAME;
  const parts = [
    `<defs>${shapes.join("")}${circle(0, 0, radius, "id='hole' class='hole'")}</defs>`,
    ...plates(names, seats),
    rect(left - FRAME, BELOW_PLATES, frameWidth, state.height * cell + 2 * FRAME, "rx='12' fill='#2159c4'"),
    columns.map((_, column) => text(xOf(column), bottom + FRAME + 14, String(column + 1), "class='faint'")).join(""),
    ...cells,
    winningLines.join(""),
    last
      ? circle(xOf(last.column), yOf(last.row), 0.3 * radius, "fill='#1b1f26' stroke='#fff' stroke-width='1.5'")
      : "",
    bestRing,
    ...footer(height, "A dot marks the last move.", bestMove === undefined ? undefined : `column ${bestMove}`),
  ];
  return svgDocument(height, STYLE, parts, DISC_COLOURS);
}

export function describeMove({ columns, seat, room }: State, column: number, names: readonly string[]): string {
  const drop = `${names[seat]} drops a ${seat === 0 ? "red" : "yellow"} disc into column ${column}`;
  if (lineAt(columns, seat, column - 1) >= 4) return `${drop} and connects four.`;
  return room === 1 ? `${drop}, which fills the board.` : `${drop}.`;
}
