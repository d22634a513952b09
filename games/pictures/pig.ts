import type { PictureContext, Seat } from "../game.ts";
import type { State } from "../pig.ts";
import { FOOTER_HEIGHT, footer } from "./captions.ts";
import { counted } from "./counted.ts";
import { shortNames } from "./names.ts";
import { circle, INNER_WIDTH, MARGIN, rect, SEAT_COLOURS, svgDocument, text, WIDTH } from "./svg.ts";

type Played = "roll" | "hold" | number;

const DIE_SIZE = 68;
const DIE_Y = MARGIN + 4;
const DIE_X = MARGIN + 10;
const CAPTION_X = DIE_X + DIE_SIZE + 16;
const TRACKS_Y = DIE_Y + DIE_SIZE + 14;
const TRACK_HEIGHT = 50;
const BAR_WIDTH = INNER_WIDTH - 20;
const NAME_ROOM = 215;

const STYLE = `.bar { fill: var(--line); opacity: 0.6 }
.headline { font-size: 20px }
.idle { fill: none; stroke: var(--line); stroke-width: 2; stroke-dasharray: 6 4 }`;

/** The pips of each face, as places in a grid of three by three that are counted from 0. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

function die(face: number): string {
  const isBust = face === 1;
  const body = rect(
    DIE_X,
    DIE_Y,
    DIE_SIZE,
    DIE_SIZE,
    `rx='13' fill='${isBust ? "#d6332c" : "#fdfcf8"}' stroke='#8a919c'`,
  );
  const pips = [...PIPS[face]].map(Number).map((place) => {
    const x = DIE_X + DIE_SIZE / 2 + 18 * ((place % 3) - 1);
    const y = DIE_Y + DIE_SIZE / 2 + 18 * (Math.floor(place / 3) - 1);
    return circle(x, y, 6.5, `fill='${isBust ? "#fff" : "#1b1f26"}'`);
  });
  return body + pips.join("");
}

/** Returns who has just acted, or is about to begin, and what to say of that. */
function latestEvent(state: State, { lastMove, lastOutcome }: PictureContext<Played>): { seat: Seat; words: string } {
  const { banked, seat, atStake, goal } = state;
  const previous = (seat + banked.length - 1) % banked.length;
  if (state.isRolling) return { seat, words: "rolls…" };
  if (banked[seat] + atStake >= goal) return { seat, words: "wins" };
  if (atStake > 0) return { seat, words: `has ${atStake} at stake` };
  if (lastMove === "hold") return { seat: previous, words: `holds at ${banked[previous]}` };
  if (lastMove === "roll" || lastOutcome === 1) return { seat: previous, words: "loses the turn" };
  return { seat, words: "begins" };
}

/** Draws a player's way to the goal: the banked points are solid, and those at stake are faded. */
function track({ goal, banked, seat, atStake }: State, owner: Seat, label: string): string[] {
  const y = TRACKS_Y + owner * TRACK_HEIGHT;
  const colour = SEAT_COLOURS[owner];
  const staked = owner === seat ? atStake : 0;
  const bar = (points: number, attributes: string) =>
    rect(MARGIN + 10, y + 25, BAR_WIDTH * Math.min(1, points / goal), 11, `rx='4' ${attributes}`);
  const outline = `rx='8' fill='none' stroke='${colour}' stroke-width='2'`;
  const points = staked > 0 ? `${banked[owner]} + ${staked}` : String(banked[owner]);
  return [
    rect(MARGIN, y, INNER_WIDTH, TRACK_HEIGHT - 6, "rx='8' class='panel'") +
      circle(MARGIN + 15, y + 14, 5, `fill='${colour}'`) +
      text(MARGIN + 26, y + 18, label, "class='start'") +
      bar(goal, "class='bar'"),
    staked > 0 ? bar(banked[owner] + staked, `fill='${colour}' opacity='.45'`) : "",
    bar(banked[owner], `fill='${colour}'`),
    text(WIDTH - MARGIN - 10, y + 18, points, "class='end bold'"),
    owner === seat ? rect(MARGIN, y, INNER_WIDTH, TRACK_HEIGHT - 6, outline) : "",
  ];
}

export function picture(state: State, context: PictureContext<Played>): string {
  const { names, lastOutcome, bestMove } = context;
  const labels = shortNames(names, NAME_ROOM);
  const event = latestEvent(state, context);
  const height = TRACKS_Y + state.banked.length * TRACK_HEIGHT - 6 + FOOTER_HEIGHT;
  const note = `First to ${state.goal}. Faded points are at stake.`;
  return svgDocument(height, STYLE, [
    typeof lastOutcome === "number" ? die(lastOutcome) : rect(DIE_X, DIE_Y, DIE_SIZE, DIE_SIZE, "rx='13' class='idle'"),
    state.isRolling ? text(DIE_X + DIE_SIZE / 2, DIE_Y + 41, "?", "class='headline bold faint'") : "",
    circle(CAPTION_X + 5, DIE_Y + 20, 5, `fill='${SEAT_COLOURS[event.seat]}'`) +
      text(CAPTION_X + 16, DIE_Y + 24, labels[event.seat], "class='start'"),
    text(CAPTION_X, DIE_Y + 51, event.words, "class='start headline bold'"),
    ...state.banked.flatMap((_, owner) => track(state, owner, labels[owner])),
    ...footer(height, note, bestMove === undefined ? undefined : String(bestMove)),
  ]);
}

export function describeMove({ goal, banked, seat, atStake }: State, played: Played, names: readonly string[]): string {
  const name = names[seat];
  if (played === "roll") return atStake === 0 ? `${name} rolls.` : `${name} rolls again, risking ${atStake} points.`;
  if (played === "hold") return `${name} holds and banks ${atStake} points, for a total of ${banked[seat] + atStake}.`;
  if (played === 1) return `${name} rolls a 1 and loses ${atStake === 0 ? "the turn" : counted(atStake, "point")}.`;
  const total = banked[seat] + atStake + played;
  if (total >= goal) return `${name} rolls a ${played} and wins with ${total} points.`;
  return `${name} rolls a ${played} and has ${atStake + played} points at stake.`;
}
