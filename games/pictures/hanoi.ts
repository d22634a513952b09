import type { PictureContext } from "../game.ts";
import type { State } from "../hanoi/game.ts";
import { fewestMoves, GOAL, type Move, topDisc } from "../hanoi/towers.ts";
import { BELOW_PLATES, FOOTER_HEIGHT, footer, plates } from "./captions.ts";
import { counted } from "./counted.ts";
import { INNER_WIDTH, MARGIN, rect, rounded, svgDocument, text, use } from "./svg.ts";

const PEGS = [1, 2, 3];
const PEG_SPACING = INNER_WIDTH / PEGS.length;
const NARROWEST = 28;
const WIDEST = PEG_SPACING - 8;
/** The arrows arch over the pegs, whose tops are here. */
const PEG_TOP = BELOW_PLATES + 40;
const BASE_HEIGHT = 20;

const STYLE = `.arrow { fill: none; stroke: var(--ink); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.better { stroke: var(--best) }`;

const xOf = (peg: number) => rounded(MARGIN + (peg - 0.5) * PEG_SPACING);

/** `shift` moves the arrow's ends inwards, so that two arrows at one peg do not cover each other. */
function arrow({ from, to }: Move, shift: number, className: string, dashes: string): string {
  const direction = Math.sign(to - from);
  const start = rounded(xOf(from) + direction * shift);
  const end = rounded(xOf(to) - direction * shift);
  const y = PEG_TOP - 5;
  const peak = y - 42 + shift;
  const arch = `<path d='M${start} ${y}C${start} ${peak} ${end} ${peak} ${end} ${y}' stroke-dasharray='${dashes}'/>`;
  return `<g class='${className}'>${arch}<path d='M${end} ${y}m-6-7l6 7l5-8'/></g>`;
}

/** Draws the three pegs. The last move has a solid arrow and an outlined disc, and the best move has a dashed arrow. */
export function picture({ pegs, moves }: State, { names, lastMove, bestMove }: PictureContext<Move>): string {
  const thickness = Math.min(22, Math.max(12, Math.floor(150 / pegs.length)));
  const floor = PEG_TOP + Math.max(60, pegs.length * thickness + 14);
  const widthOf = (disc: number) => NARROWEST + ((WIDEST - NARROWEST) * (disc + 1)) / pegs.length;
  const yOf = (disc: number) => floor - thickness * pegs.slice(disc).filter((peg) => peg === pegs[disc]).length;
  const outline = (disc: number, x: number, y: number, attributes: string) =>
    rect(x - widthOf(disc) / 2, y, widthOf(disc), thickness - 1, `rx='${thickness / 2}' ${attributes}`);

  const shapes = pegs.map((_, disc) => {
    const hue = Math.round((280 * disc) / Math.max(4, pegs.length));
    const number = text(0, thickness / 2 + 3.5, String(disc + 1), "class='small' fill='#1b1f26'");
    return `<g id='disc${disc}'>${outline(disc, 0, 0, `fill='hsl(${hue} 75% 66%)'`)}${number}</g>`;
  });
  const stand = PEGS.map(
    (peg) =>
      rect(xOf(peg) - 3.5, PEG_TOP, 7, floor - PEG_TOP + 4, "rx='3.5' fill='#8a5f36'") +
      text(xOf(peg), floor + 14, peg === GOAL ? `${peg} (goal)` : String(peg), "class='bold' fill='#fff'"),
  );
  const moved = lastMove && topDisc(pegs, lastMove.to);
  const remaining = fewestMoves(pegs);
  const height = floor + BASE_HEIGHT + FOOTER_HEIGHT;
  const note = remaining === 0 ? "Solved." : `At least ${counted(remaining, "move")} to go.`;
  return svgDocument(height, STYLE, [
    `<defs>${shapes.join("")}</defs>`,
    ...plates(names, [{ status: counted(moves, "move") }]),
    rect(MARGIN, floor, INNER_WIDTH, BASE_HEIGHT, "rx='5' fill='#8a5f36'") + stand.join(""),
    ...pegs.map((peg, disc) => use(`disc${disc}`, xOf(peg), yOf(disc))),
    moved === undefined ? "" : outline(moved, xOf(pegs[moved]), yOf(moved), "class='ring'"),
    lastMove ? arrow(lastMove, 0, "arrow", "none") : "",
    bestMove ? arrow(bestMove, 13, "arrow better", "4 4") : "",
    ...footer(height, note, bestMove && `peg ${bestMove.from} to peg ${bestMove.to}`),
  ]);
}

export function describeMove({ pegs }: State, { from, to }: Move, names: readonly string[]): string {
  const disc = topDisc(pegs, from);
  const ending = fewestMoves(pegs.with(disc, to)) === 0 ? " and completes the tower" : "";
  return `${names[0]} moves disc ${disc + 1} from peg ${from} to peg ${to}${ending}.`;
}
