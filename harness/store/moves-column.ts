import type { Tape } from "../referee/tape.ts";
import { unescapeFormula } from "./csv.ts";

/** Stands last in a moves column that had no room for the rest of the game. */
export const CUT_OFF = "...";
const SPACE = 32;
const DOT = 46;

function appendSlowly(tape: Tape, text: string): void {
  const { bytes, length } = tape;
  if (length >= 3 && bytes[length - 1] === DOT && bytes[length - 2] === DOT && bytes[length - 3] === DOT) return;
  const fits = Buffer.byteLength(text) + 2 + CUT_OFF.length <= tape.room;
  tape.append((length > 0 ? " " : "") + (fits ? text : CUT_OFF));
}

/** Adds a move to a game's text. Nearly every move is a few ASCII characters, which are copied one by one. */
export function appendMove(tape: Tape, text: string): void {
  const { bytes } = tape;
  let at = tape.length;
  let seen = at + text.length + 2 + CUT_OFF.length > bytes.length || (at > 0 && bytes[at - 1] === DOT) ? 128 : 0;
  if (seen === 0) {
    if (at > 0) bytes[at++] = SPACE;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      seen |= code;
      bytes[at++] = code;
    }
  }
  if (seen < 128) tape.length = at;
  else appendSlowly(tape, text);
}

export function splitMoves(column: string): { moves: string[]; complete: boolean } {
  const moves = unescapeFormula(column).split(" ").filter(Boolean);
  const complete = moves.at(-1) !== CUT_OFF;
  return { moves: complete ? moves : moves.slice(0, -1), complete };
}
