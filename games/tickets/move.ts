import { MAX_TICKETS } from "./board.ts";

export interface Move {
  side: "left" | "right";
  count: number;
}

/** A move as the referee and the searches keep it: the count, positive from the left and negative from the right. */
export type Take = number;

export function toMove(take: Take): Move {
  return take > 0 ? { side: "left", count: take } : { side: "right", count: -take };
}

const MOVES = Array.from({ length: 2 * MAX_TICKETS + 1 }, (_, i) => Object.freeze(toMove(i - MAX_TICKETS)));

/** The same as `toMove`, for a strategy that only hands the move in: one frozen object for each move. */
export const sharedMove = (take: Take): Move => MOVES[take + MAX_TICKETS];

/** The legal moves in tie-break order, L1..LK then R1..RK, where `most` is the largest legal count. */
export function nthTake(index: number, most: number): Take {
  // The same as `index < most ? index + 1 : most - index - 1`, without a branch that no processor could predict.
  const fromRight = (most - index - 1) >> 31;
  return index + 1 + (fromRight & (most - 2 * index - 2));
}

const TEXTS = Array.from({ length: 2 * MAX_TICKETS + 1 }, (_, i) =>
  i > MAX_TICKETS ? `L${i - MAX_TICKETS}` : `R${MAX_TICKETS - i}`,
);

export function takeText(take: Take): string {
  return TEXTS[take + MAX_TICKETS];
}

function parseMove(text: string): Move {
  // Nearly every text is one that `takeText` gives. So this guesses the move from the character codes (48 is 0, and 76
  // is L), and keeps the guess if that move has the same text.
  const digit = text.charCodeAt(1) - 48;
  const count = text.length > 2 ? 10 * digit + text.charCodeAt(2) - 48 : digit;
  const index = MAX_TICKETS + Math.imul(count, 2 * Number(text.charCodeAt(0) === 76) - 1);
  if (index >= 0 && index < TEXTS.length && TEXTS[index] === text) return MOVES[index];
  const match = /^\s*(l|r|left|right)\s*([+-]?\d+(?:\.\d+)?)\s*$/i.exec(text);
  if (!match) throw new Error("a move is L or R and a count, such as L3 or R1");
  return { side: /^l/i.test(match[1]) ? "left" : "right", count: Number(match[2]) };
}

function refuseCount(count: unknown, k: number, remaining: number): never {
  if (typeof count !== "number" || !Number.isInteger(count)) throw new Error("the count must be a whole number");
  if (count < 1) throw new Error("a move takes at least 1 ticket");
  if (count > k) throw new Error(`a move takes at most K = ${k}`);
  throw new Error(remaining === 1 ? "only 1 ticket remains" : `only ${remaining} tickets remain`);
}

export function checkMove(reply: unknown, k: number, remaining: number): Take {
  const move = typeof reply === "string" ? parseMove(reply) : reply;
  if (typeof move !== "object" || move === null) throw new Error('a move is { side: "left" or "right", count }');
  const { side, count } = move as Move;
  const sign = Number(side === "left") - Number(side === "right");
  if (sign === 0) throw new Error('the side must be "left" or "right"');
  if (!(Number.isInteger(count) && count >= 1 && count <= k && count <= remaining)) refuseCount(count, k, remaining);
  return Math.imul(sign, count);
}
