import type { State } from "../codes/rules.ts";
import type { Clue } from "../codes/scoring.ts";
import type { CodeSpace, Setup } from "../codes/space.ts";
import type { PictureContext } from "../game.ts";
import { BELOW_PLATES, FOOTER_HEIGHT, footer, plates } from "./captions.ts";
import { counted } from "./counted.ts";
import { circle, INNER_WIDTH, MARGIN, rect, rounded, svgDocument, text, WIDTH } from "./svg.ts";

/** A longer game scrolls, so that the picture keeps its size. */
const MAX_ROWS = 7;
const MAX_CELL = 38;
const LABEL_WIDTH = 48;
const KEY_PEG_SPACING = 12;

/** Mastermind's twenty colours are all light enough for a dark symbol, which tells similar ones apart. */
const PEG_COLOURS = [
  "#f2635c",
  "#58a6f5",
  "#f7d038",
  "#4fc276",
  "#bb8af0",
  "#f79a3e",
  "#5fd9d5",
  "#f78fc5",
  "#c29a6b",
  "#c3c9d1",
  "#b9e04c",
  "#8d93f7",
  "#ffc2a8",
  "#a9edc0",
  "#e07be0",
  "#b5dcff",
  "#aaa94a",
  "#ffeeb0",
  "#52aaa5",
  "#e3ccff",
];

const TILE_CLASSES: Record<string, string> = { G: "green", Y: "yellow", "-": "grey" };

const STYLE = `.tile { fill: var(--panel); stroke: var(--faint); stroke-width: 0.7 }
.open { fill: none; stroke: var(--line) }
.green { fill: #2a8447 }
.yellow { fill: #f0c53d }
.grey { fill: #6b727d }
.on-green, .on-grey { fill: #fff }
.on-yellow, .on-peg { fill: #1b1f26 }
.miss { fill: var(--line) }`;

interface Layout {
  setup: Setup;
  /** The distance from one symbol of a code to the next. */
  cell: number;
  rowHeight: number;
  left: number;
  keyColumns: number;
}

const isMastermind = ({ words, repeats }: Setup) => !words && repeats;

function layoutOf(setup: Setup): Layout {
  const { length, coloured } = setup;
  const keyColumns = length <= 5 ? length : Math.ceil(length / 2);
  const keyWidth = coloured ? 0 : keyColumns * KEY_PEG_SPACING + 8;
  const cell = Math.min(MAX_CELL, (INNER_WIDTH - LABEL_WIDTH - keyWidth - 4) / length);
  const left = Math.min((WIDTH - length * cell) / 2, WIDTH - MARGIN - 4 - keyWidth - length * cell);
  return {
    setup,
    cell,
    rowHeight: Math.max(32, Math.round(cell)),
    left: Math.max(MARGIN + LABEL_WIDTH, left),
    keyColumns,
  };
}

/** Some letters, such as ß, have no capital of their own. */
function capital(letter: string): string {
  const upper = letter.toUpperCase();
  return upper.toLowerCase() === letter ? upper : letter;
}

/** Draws a code as pegs or tiles, centred on the height `y`. Without a code, its places are drawn empty. */
function codeRow({ setup, cell, left }: Layout, y: number, code?: string, colours?: string): string {
  const symbols = [...(code ?? "")];
  const size = cell - Math.min(5, cell / 8);
  const places = Array.from({ length: setup.length }, (_, place) => {
    const x = left + (place + 0.5) * cell;
    const shape = (attributes: string) =>
      isMastermind(setup)
        ? circle(x, y, size / 2, attributes)
        : rect(x - size / 2, y - size / 2, size, size, `rx='4' ${attributes}`);
    const symbol = symbols[place];
    if (symbol === undefined) return shape("class='open'");
    const label = (attributes: string) => text(x, y + 0.36 * symbolSize(cell), capital(symbol), attributes);
    if (isMastermind(setup))
      return shape(`fill='${PEG_COLOURS[setup.symbols.indexOf(symbol)]}'`) + label("class='on-peg'");
    if (colours === undefined) return shape("class='tile'") + label("");
    const colour = TILE_CLASSES[colours[place]];
    return shape(`class='${colour}'`) + label(`class='on-${colour}'`);
  });
  return `<g class='code'>${places.join("")}</g>`;
}

function symbolSize(cell: number): number {
  return rounded(Math.max(11, cell / 2));
}

/** Draws a solid peg for each bull, a ring for each cow, and a speck for each other place. */
function keyPegs({ setup, cell, left, keyColumns }: Layout, y: number, { bulls, cows }: Clue): string {
  const top = keyColumns < setup.length ? y - KEY_PEG_SPACING / 2 : y;
  const pegs = Array.from({ length: setup.length }, (_, index) => {
    const pegX = left + setup.length * cell + 13 + (index % keyColumns) * KEY_PEG_SPACING;
    const pegY = top + Math.floor(index / keyColumns) * KEY_PEG_SPACING;
    if (index < bulls) return circle(pegX, pegY, 4.8);
    return index < bulls + cows ? circle(pegX, pegY, 4, "class='ring'") : circle(pegX, pegY, 1.8, "class='miss'");
  });
  return pegs.join("");
}

function guessRow(layout: Layout, index: number, clue: Clue | undefined): string {
  const y = (index + 0.5) * layout.rowHeight;
  const number = text(layout.left - 6, y + 4, String(index + 1), "class='end small faint'");
  const answer = clue && !layout.setup.coloured ? keyPegs(layout, y, clue) : "";
  return number + codeRow(layout, y, clue?.guess, clue?.colours) + answer;
}

function keyOf(setup: Setup): string {
  if (setup.coloured) return "Green: right place. Yellow: wrong place.";
  return isMastermind(setup) ? "● right place  ○ wrong place" : "● bull  ○ cow";
}

/** Draws the secret, and under it the latest guesses with their answers. The last guess is highlighted. */
export function picture(
  space: CodeSpace,
  maxGuesses: number,
  { secret, history, solved }: State,
  { names, bestMove }: PictureContext<number>,
): string {
  const layout = layoutOf(space.setup);
  const { rowHeight, left, cell } = layout;
  const shownRows = Math.min(MAX_ROWS, maxGuesses);
  const firstRow = Math.max(0, history.length - shownRows);
  // A guess keeps its line of SVG while the others scroll, and a new one takes that of the one that has left.
  const rows = new Array<string>(shownRows);
  for (let index = firstRow; index < firstRow + shownRows; index++) {
    rows[index % shownRows] = guessRow(layout, index, history[index]);
  }

  const secretY = BELOW_PLATES + rowHeight / 2;
  const rowsY = BELOW_PLATES + rowHeight + 11;
  const height = rowsY + shownRows * rowHeight + FOOTER_HEIGHT;
  const guesses = counted(history.length, "guess", "guesses");
  const lastY = (history.length - 1) * rowHeight;
  const best = bestMove === undefined ? undefined : space.text(bestMove);
  return svgDocument(height, `${STYLE}\n.code { font-size: ${symbolSize(cell)}px; font-weight: 700 }`, [
    ...plates(names, [{ status: solved ? `solved in ${guesses}` : guesses, isMarked: solved }]),
    text(left - 6, secretY + 4, "Secret", "class='end small faint'") + codeRow(layout, secretY, space.text(secret)),
    rect(MARGIN, rowsY - 6, INNER_WIDTH, 1, "class='miss'"),
    `<g transform='translate(0 ${rowsY - firstRow * rowHeight})'>`,
    history.length > 0 ? rect(MARGIN, lastY, INNER_WIDTH, rowHeight, "rx='8' fill='#2f86d6' opacity='.18'") : "",
    ...rows,
    "</g>",
    ...footer(height, keyOf(space.setup), best),
  ]);
}

function answerWords(setup: Setup, { bulls, cows }: Clue): string {
  if (setup.coloured) return `${bulls} green and ${cows} yellow`;
  if (isMastermind(setup)) return `${bulls} in the right place and ${cows} in the wrong place`;
  return `${counted(bulls, "bull")} and ${counted(cows, "cow")}`;
}

export function describeMove(space: CodeSpace, { secret }: State, guess: number, names: readonly string[]): string {
  const guessing = `${names[0]} guesses ${space.text(guess)}`;
  if (guess === secret) return `${guessing}, which is the secret.`;
  return `${guessing} and gets ${answerWords(space.setup, space.clue(guess, secret))}.`;
}
