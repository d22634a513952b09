// How a replay shows chess. The pieces are paths, since the chess characters differ from font to font.

import { Chess } from "chess.js";
import type { PictureContext } from "turneu";
import type { State } from "./chess.ts";

const SQUARE = 42;
const LEFT = 12;
const TOP = 34;
const WIDTH = 2 * LEFT + 8 * SQUARE;
const BOTTOM = TOP + 8 * SQUARE;
const HEIGHT = BOTTOM + TOP + 16;
const MAX_NAME_LENGTH = 18;
const FILES = "abcdefgh";

const STYLE = `<style>
svg { --paper: #fff; --ink: #1b1f26 }
@media (prefers-color-scheme: dark) { svg { --paper: #15181d; --ink: #e4e7ec } }
svg { background: var(--paper); fill: var(--ink); font: 12px system-ui, sans-serif; stroke-linejoin: round }
.w { fill: #fff; stroke: #23201d; stroke-width: 1.4 }
.b { fill: #3a3633; stroke: #0d0c0b; stroke-width: 1.4 }
circle.b { stroke: var(--ink) }
.status { font-weight: 700; text-anchor: end }
.coordinate { fill: #4d3520; font-size: 9px }
.last { fill: #f5e13c; opacity: 0.55 }
.best { fill: #0a8a4f; opacity: 0.85 }
</style>`;

const FOOT = "M10 37v-2q0-3 3-3h16q3 0 3 3v2z";
const PIECES = {
  p: { name: "pawn", path: "M14 32q4-4 4.5-10h-3v-2.5h3a5.5 5.5 0 1 1 5 0h3v2.5h-3q.5 6 4.5 10z" },
  r: { name: "rook", path: "M14 32l1-15l-3-3v-7h4v3h3v-3h4v3h3v-3h4v7l-3 3l1 15zM15 17h12" },
  n: {
    name: "knight",
    path: "M14 32q0-6 7-12q-3 0-6 2l-3 2q-4-1-4-4l7-10l1-5l4 3q13 1 11 24zM15.5 14h1",
  },
  b: {
    name: "bishop",
    path: "M15 32l2-5c-7-6-1-13 4-18a2.3 2.3 0 1 1 .1 0c5 5 11 12 4 18l2 5zM17 27h8M24.5 14l-4 6",
  },
  q: { name: "queen", path: "M13 32l-7-20l8 9l0-13l5 12l2-15l2 15l5-12l0 13l8-9l-7 20zM12 28h18" },
  k: {
    name: "king",
    path: "M13 32c-1-5-6-7-6-12c0-6 9-7 12.5-2v-7h-3.5v-3h3.5v-4h3v4h3.5v3h-3.5v7c3.5-5 12.5-4 12.5 2c0 5-5 7-6 12zM21 19v9M12 28h18",
  },
};

/** Replaces the characters that XML forbids too, since one of them would blank the whole image. */
function escapeText(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Shortens a long name so that it keeps the place where it differs from the opponent's. */
function shortName(name: string, opponent: string): string {
  const cut = (characters: string[], most: number) =>
    characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
  const [own, other] = [[...name], [...opponent]];
  if (own.length <= MAX_NAME_LENGTH) return name;
  const difference = own.findIndex((character, index) => character !== other[index]);
  const shared = difference < 0 ? own.length : difference;
  if (shared < MAX_NAME_LENGTH - 1) return cut(own, MAX_NAME_LENGTH);
  const half = MAX_NAME_LENGTH / 2;
  return cut(own, half) + cut(own.slice(Math.min(shared - 3, own.length - half)), half);
}

/** Returns the top left corner of a square such as e4. */
function cornerOf(square: string): { x: number; y: number } {
  return { x: LEFT + FILES.indexOf(square[0]) * SQUARE, y: TOP + (8 - Number(square[1])) * SQUARE };
}

function squareMark(square: string, attributes: string): string {
  const { x, y } = cornerOf(square);
  return `<rect x='${x}' y='${y}' width='${SQUARE}' height='${SQUARE}' ${attributes}/>`;
}

function emptyBoard(): string {
  const parts = [`<rect x='${LEFT}' y='${TOP}' width='${8 * SQUARE}' height='${8 * SQUARE}' fill='#efdcb8'/>`];
  for (let file = 0; file < 8; file++) {
    for (let rank = 1 + (file % 2); rank <= 8; rank += 2) parts.push(squareMark(FILES[file] + rank, "fill='#bb9066'"));
  }
  for (let i = 0; i < 8; i++) {
    parts.push(`<text class='coordinate' x='${LEFT + 1.5}' y='${TOP + i * SQUARE + 9}'>${8 - i}</text>`);
    parts.push(`<text class='coordinate' x='${LEFT + (i + 1) * SQUARE - 7}' y='${BOTTOM - 2}'>${FILES[i]}</text>`);
  }
  return parts.join("");
}

function bestArrow(move: string): string {
  const [from, to] = [cornerOf(move.slice(0, 2)), cornerOf(move.slice(2, 4))];
  const length = Math.round(Math.hypot(to.x - from.x, to.y - from.y));
  const angle = Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);
  const place = `translate(${from.x + SQUARE / 2} ${from.y + SQUARE / 2}) rotate(${angle})`;
  return `<path class='best' transform='${place}' d='M8-4H${length - 16}v-7l16 11l-16 11v-7H8z'/>`;
}

function statusOf({ ending }: State, isToMove: boolean): string {
  if (ending === "checkmate") return isToMove ? "checkmated" : "wins";
  if (ending) return "draws";
  return isToMove ? "to move" : "";
}

function noteOf({ ending }: State, bestMove: string | undefined): string {
  if (bestMove) return `The arrow shows the best move, ${bestMove}.`;
  return ending ? `The game has ended by ${ending}.` : "";
}

/** Draws the board from White's side. Each square has a line of its own, because a report stores only changed lines. */
export function picture(state: State, { names, lastMove, bestMove }: PictureContext<string>): string {
  const chess = new Chess(state.fen);
  const squares = chess.board().flat();
  const shapes = Object.entries(PIECES).map(([type, { path }]) => `<path id='${type}' d='${path}${FOOT}'/>`);
  const pieces = squares.map((piece) => {
    if (!piece) return "";
    const { x, y } = cornerOf(piece.square);
    return `<use href='#${piece.type}' class='${piece.color}' x='${x}' y='${y}'/>`;
  });
  const king = squares.find((piece) => piece?.type === "k" && piece.color === chess.turn());
  const players = ["w", "b"].flatMap((colour, seat) => {
    const y = seat === 0 ? BOTTOM + TOP / 2 : TOP / 2;
    const name = escapeText(shortName(names[seat], names[1 - seat]));
    return [
      `<circle class='${colour}' cx='${LEFT + 8}' cy='${y}' r='7'/><text x='${LEFT + 22}' y='${y + 4}'>${name}</text>`,
      `<text class='status' x='${WIDTH - LEFT}' y='${y + 4}'>${statusOf(state, chess.turn() === colour)}</text>`,
    ];
  });
  return [
    `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ${WIDTH} ${HEIGHT}' width='${1.25 * WIDTH}' height='${1.25 * HEIGHT}'>`,
    STYLE,
    `<defs>${shapes.join("")}</defs>`,
    emptyBoard(),
    ...players,
    lastMove ? squareMark(lastMove.slice(0, 2), "class='last'") + squareMark(lastMove.slice(2, 4), "class='last'") : "",
    king && chess.inCheck() ? squareMark(king.square, "fill='#e5403a' opacity='.8'") : "",
    ...pieces,
    bestMove ? bestArrow(bestMove) : "",
    `<text x='${LEFT}' y='${HEIGHT - 7}'>${noteOf(state, bestMove)}</text>`,
    "</svg>",
  ].join("\n");
}

export function describeMove({ fen }: State, move: string, names: readonly string[]): string {
  const chess = new Chess(fen);
  const made = chess.move({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move[4] });
  const effects: string[] = [];
  if (made.isKingsideCastle() || made.isQueensideCastle()) effects.push("castles");
  if (made.captured) effects.push(`takes a ${PIECES[made.captured].name}${made.isEnPassant() ? " en passant" : ""}`);
  if (made.promotion) effects.push(`promotes to a ${PIECES[made.promotion].name}`);
  if (chess.inCheck()) effects.push(chess.isCheckmate() ? "gives checkmate" : "gives check");
  const playing = `${names[made.color === "w" ? 0 : 1]} plays ${made.san}`;
  return effects.length === 0 ? `${playing}.` : `${playing}, which ${new Intl.ListFormat("en").format(effects)}.`;
}
