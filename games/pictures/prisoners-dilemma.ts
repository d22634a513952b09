import type { PictureContext, Seat } from "../game.ts";
import type { Move, State } from "../prisoners-dilemma.ts";
import { BELOW_PLATES, FOOTER_HEIGHT, footer, plates } from "./captions.ts";
import { counted } from "./counted.ts";
import { circle, MARGIN, rect, SEAT_COLOURS, svgDocument, text, use, WIDTH } from "./svg.ts";

type Played = Move[] | string;

/** A strip shows this many rounds, with the first seat's moves above the second's. */
const STRIP_ROUNDS = 20;
const MAX_STRIPS = 5;
const CELL_WIDTH = 15;
const CELL_HEIGHT = 18;
const STRIP_HEIGHT = 2 * CELL_HEIGHT + 8;
const LEFT = WIDTH - MARGIN - STRIP_ROUNDS * CELL_WIDTH;

/** Defines a tile for each move, a paler one for a move that noise may yet change, and one for a round to come. */
function shapes(): string {
  const tile = (attributes: string) => rect(0.5, 0.5, CELL_WIDTH - 1, CELL_HEIGHT - 1, `rx='3' ${attributes}`);
  const move = (letter: Move, fill: string, ink: string) =>
    `<g id='${letter}'>${tile(`fill='${fill}'`)}${text(CELL_WIDTH / 2, 13, letter, `class='small' fill='${ink}'`)}</g>` +
    `<use id='meant${letter}' href='#${letter}' opacity='.45'/>`;
  return `<defs>${move("C", "#a5e0d2", "#0d3b31")}${move("D", "#c23637", "#fff")}${tile("id='open' class='panel'")}</defs>`;
}

function shapeAt({ played, meant }: State, seat: Seat, round: number): string {
  if (meant && round === played[seat].length) return `meant${meant[seat]}`;
  return played[seat][round] ?? "open";
}

function strip(state: State, index: number): string[] {
  const y = index * STRIP_HEIGHT;
  const first = index * STRIP_ROUNDS;
  const seats = [0, 1];
  const dots = seats.map((seat) =>
    circle(LEFT - 6, y + (seat + 0.5) * CELL_HEIGHT, 3.5, `fill='${SEAT_COLOURS[seat]}'`),
  );
  const rounds = Array.from({ length: STRIP_ROUNDS }, (_, place) => {
    if (first + place >= state.rounds) return "";
    const x = LEFT + place * CELL_WIDTH;
    return seats.map((seat) => use(shapeAt(state, seat, first + place), x, y + seat * CELL_HEIGHT)).join("");
  });
  return [
    text(LEFT - 13, y + CELL_HEIGHT + 4, String(first + 1), "class='end small faint'") + dots.join(""),
    ...rounds,
  ];
}

/** Draws the latest hundred rounds or so, with the last one outlined. */
export function picture(state: State, { names, lastMove }: PictureContext<Played>): string {
  const { played, meant, rounds, scores } = state;
  const begun = played[0].length + (meant ? 1 : 0);
  const shownStrips = Math.min(MAX_STRIPS, Math.ceil(rounds / STRIP_ROUNDS));
  const firstStrip = Math.max(0, Math.ceil(begun / STRIP_ROUNDS) - shownStrips);
  // A strip keeps its lines of SVG while the others scroll, and a new one takes those of the one that has left.
  const strips = new Array<string[]>(shownStrips);
  for (let index = firstStrip; index < firstStrip + shownStrips; index++) {
    strips[index % shownStrips] = strip(state, index);
  }

  const lastX = LEFT + ((begun - 1) % STRIP_ROUNDS) * CELL_WIDTH;
  const lastY = Math.floor((begun - 1) / STRIP_ROUNDS) * STRIP_HEIGHT;
  const seats = scores.map((score, seat) => {
    const wasFlipped = !meant && lastMove !== undefined && lastMove[seat] !== played[seat].at(-1);
    return { status: wasFlipped ? `${score}, meant ${lastMove[seat]}` : counted(score, "point") };
  });
  const height = BELOW_PLATES + shownStrips * STRIP_HEIGHT - 6 + FOOTER_HEIGHT;
  return svgDocument(height, "", [
    shapes(),
    ...plates(names, seats),
    `<g transform='translate(0 ${BELOW_PLATES + 2 - firstStrip * STRIP_HEIGHT})'>`,
    ...strips.flat(),
    begun > 0 ? rect(lastX, lastY - 1, CELL_WIDTH, 2 * CELL_HEIGHT + 2, "rx='4' class='ring'") : "",
    "</g>",
    ...footer(height, "C cooperates and D defects.", undefined),
    text(WIDTH - MARGIN, height - 9, `Round ${begun} of ${rounds}`, "class='end small'"),
  ]);
}

const VERBS: Record<string, string> = { C: "cooperate", D: "defect" };

function describeNoise(meant: Move[], outcome: Played, names: readonly string[]): string {
  const flips = [0, 1]
    .filter((seat) => outcome[seat] !== meant[seat])
    .map((seat) => `${names[seat]} ${VERBS[outcome[seat]]}`);
  return flips.length === 0 ? "Both moves come out as meant." : `Noise makes ${flips.join(" and ")} instead.`;
}

export function describeMove({ meant, noise }: State, played: Played, names: readonly string[]): string {
  if (meant) return describeNoise(meant, played, names);
  const [first, second] = [VERBS[played[0]], VERBS[played[1]]];
  if (noise > 0) {
    return first === second ? `Both mean to ${first}.` : `${names[0]} means to ${first}, and ${names[1]} to ${second}.`;
  }
  return first === second ? `Both ${first}.` : `${names[0]} ${first}s, and ${names[1]} ${second}s.`;
}
