// How results are written. A result is read as the first player's half-points: 2 for a win, 1 for a draw and 0 for a loss.

import { plainMinus } from "../../../games/options.ts";

export const WIN = 2;
export const DRAW = 1;
export const LOSS = 0;
/** The game was not played to a result. */
export const UNFINISHED = -1;

export type Spellings = Map<string, number>;

/** Reduces a result to one spelling, whatever its case, spaces, dashes and decimal mark. */
export function plainResult(text: string): string {
  return plainMinus(text)
    .toLowerCase()
    .replace(/\s+/g, "")
    .replaceAll(",", ".")
    .replace(/^\+(?=\d)|(?<=^-?\d+)\.0+$/g, "");
}

export function spellingsOf(result: number, words: string[]): [string, number][] {
  return words.map((word) => [plainResult(word), result]);
}

export const DRAW_WORDS = ["draw", "drawn", "drew", "tie", "tied", "d", "t", "x", "=", "remis", "tie (bothbad)"];

/** These give both players' points, as chess does. */
export const CHESS_SPELLINGS: Spellings = new Map([
  ...spellingsOf(WIN, ["1-0", "1:0", "+/-", "+:-", "+--"]),
  ...spellingsOf(DRAW, ["1/2-1/2", "1/2:1/2", "½-½", "½:½", "0.5-0.5", "0.5:0.5", "1/2", "½", "=-="]),
  ...spellingsOf(LOSS, ["0-1", "0:1", "-/+", "-:+", "--+"]),
  ...spellingsOf(UNFINISHED, ["*", "-/-", "-:-", "---"]),
]);

/** In chess these mean that neither player came, but in football they are a draw. */
export const DOUBLE_FORFEITS = ["0-0", "0:0"];

/** These stand where a game has no known player, or where someone had a round without an opponent. */
export const isNobody = (name: string) => /^([\s?-]*|[\s(*-]*bye[\s)*-]*)$/i.test(name);

/** These say how it went for the first player, or which side won. */
export const WORD_SPELLINGS: Spellings = new Map([
  ...spellingsOf(WIN, ["win", "won", "w", "first", "white", "home", "h"]),
  ...spellingsOf(DRAW, DRAW_WORDS),
  ...spellingsOf(LOSS, ["loss", "lost", "lose", "l", "second", "black", "away"]),
]);

/** Reads a number as a spreadsheet may have saved it. Anything else gives NaN. */
export function scoreIn(text: string): number {
  const plain = plainMinus(text)
    .replace(/\s/g, "")
    .replace(/^(\d*)½$/, "$1.5");
  // With several separators, or a point after commas, the commas can only be between thousands.
  const hasThousands = /^[+-]?\d{1,3}((,\d{3}){2,}|(,\d{3})+\.\d+)$/.test(plain);
  const number = hasThousands ? plain.replaceAll(",", "") : plain.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(number) ? Number(number) : Number.NaN;
}
