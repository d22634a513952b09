import type { TextBuffer } from "../base/text-buffer.ts";
import { unescapeFormula } from "../store/csv.ts";

/** Stands last in a moves column that had no room for the rest of the game. */
const CUT_OFF = "...";
const SPACE = 32;
/** A space before the move, and room after it for the mark. */
const OVERHEAD = 2 + CUT_OFF.length;

function appendSlowly(tape: TextBuffer, text: string): boolean {
  const fits = Buffer.byteLength(text) + OVERHEAD <= tape.room;
  tape.append((tape.length > 0 ? " " : "") + (fits ? text : CUT_OFF));
  return fits;
}

/**
 * Adds a move to a game's text, or marks the text as cut off and returns false. Nearly every move is a few ASCII
 * characters, which are copied one by one.
 */
export function appendMove(tape: TextBuffer, text: string): boolean {
  const { bytes } = tape;
  const { length } = text;
  let at = tape.length;
  let seen = 0;
  if (at + length + OVERHEAD > bytes.length) return appendSlowly(tape, text);
  if (at > 0) bytes[at++] = SPACE;
  for (let i = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    seen |= code;
    bytes[at + i] = code;
  }
  if (seen >= 128) return appendSlowly(tape, text);
  tape.length = at + length;
  return true;
}

export function splitMoves(column: string): { moves: string[]; complete: boolean } {
  const moves = unescapeFormula(column).split(" ").filter(Boolean);
  const complete = moves.at(-1) !== CUT_OFF;
  return { moves: complete ? moves : moves.slice(0, -1), complete };
}
