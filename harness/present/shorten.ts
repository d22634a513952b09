// Shortens texts to a width in columns, where a wide character counts as two.

import stringWidth from "string-width";

/** A shortened text needs this many columns, for the ellipsis and a wide character at each end. */
const FEWEST_KEPT = 5;

/** Keeps both ends, since entrants of a sweep differ only in their last characters. */
export function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const characters = [...text];
  for (let kept = width - 1; ; kept--) {
    const head = characters.slice(0, Math.floor(kept / 2)).join("");
    const tail = characters.slice(-Math.ceil(kept / 2)).join("");
    const short = `${head}…${tail}`;
    if (stringWidth(short) <= width || kept <= 2) return short;
  }
}

/** Counts the characters at the start that all the texts share. */
function sharedLength([first, ...others]: string[][]): number {
  const difference = first.findIndex((character, i) => others.some((other) => other[i] !== character));
  return difference < 0 ? first.length : difference;
}

/** Shortens texts that begin and end alike to their first few characters and the part in which they differ. */
function shortenToDifference(texts: string[], width: number): string[] {
  const spelled = texts.map((text) => [...text]);
  const prefix = sharedLength(spelled);
  const suffix = sharedLength(spelled.map((characters) => characters.slice(prefix).reverse()));
  const longestMiddle = Math.max(...spelled.map(({ length }) => length)) - prefix - suffix;
  const head = Math.floor(width / 4);
  // Most of the spare room goes before the difference, which is where an option's name stands.
  const spare = Math.max(0, width - head - longestMiddle - 2);
  const before = Math.min(prefix, Math.ceil(0.75 * spare));
  const start = prefix - before;
  const dropped = Math.max(0, suffix - (spare - before));

  const opening = spelled[0].slice(0, Math.min(head, start)).join("") + (start > head ? "…" : "");
  const closing = dropped > 0 ? "…" : "";
  const room = width - stringWidth(opening + closing);
  if (room === width || room < FEWEST_KEPT) return texts.map((text) => shorten(text, width));
  const middles = spelled.map((characters) => characters.slice(start, characters.length - dropped).join(""));
  return shortenAll(middles, room).map((middle) => opening + middle + closing);
}

/** Finds the groups of texts that have been given the same short form. */
function clashesIn(shortForms: Map<string, string>): string[][] {
  const groups = new Map<string, string[]>();
  for (const [text, short] of shortForms) groups.set(short, [...(groups.get(short) ?? []), text]);
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Shortens texts that are shown together, so that those which differ still do. The last resort is to number them. */
export function shortenAll(texts: string[], width: number): string[] {
  const shortForms = new Map(texts.map((text) => [text, shorten(text, width)]));
  for (const group of clashesIn(shortForms)) {
    for (const [i, short] of shortenToDifference(group, width).entries()) shortForms.set(group[i], short);
  }
  for (const [i, text] of clashesIn(shortForms).flat().entries()) {
    const number = `~${i + 1}`;
    shortForms.set(text, shorten(text, width - number.length) + number);
  }
  return texts.map((text) => shortForms.get(text) ?? text);
}
