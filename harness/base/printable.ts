/** Control characters, and the marks that reverse the direction of the text after them. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  const code = character.charCodeAt(0);
  const short = { "\n": "\\n", "\r": "\\r", "\t": "\\t" }[character];
  return short ?? (code < 256 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16)}`);
}

/** Someone's text on one line, unable to move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escaped);
}

/** The same for text that may have several lines. */
export function printableLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) => ("\n\t".includes(character) ? character : escaped(character)));
}

/** Replaces each unprintable character by what `wrap` makes of its backslash escape. */
export function escapeUnprintable(text: string, wrap: (escaped: string) => string): string {
  return text.replace(UNPRINTABLE, (character) => wrap(escaped(character)));
}
