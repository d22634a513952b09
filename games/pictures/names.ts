import { FONT_SIZE } from "./svg.ts";

/** A picture cannot measure its text, so this is a generous guess, in multiples of the font size. */
function characterWidth(character: string): number {
  if (character >= "\u1100") return 1.1;
  if ("mwMW@%жмфшщыюЖМФШЩЫЮ".includes(character)) return 1;
  if ("fijlrt.,:;'|/- ".includes(character)) return 0.4;
  if (character !== character.toLowerCase() || "=+<>&#".includes(character)) return 0.8;
  return 0.64;
}

export function textWidth(content: string): number {
  return FONT_SIZE * [...content].reduce((sum, character) => sum + characterWidth(character), 0);
}

/** Returns as much of the beginning as fits, with an ellipsis if that is not all. */
function cutEnd(name: string, room: number): string {
  if (textWidth(name) <= room) return name;
  let kept = "";
  for (const character of name) {
    if (textWidth(`${kept}${character}…`) > room) break;
    kept += character;
  }
  return `${kept}…`;
}

function sharedLength(characters: string[], other: string): number {
  const others = [...other];
  const difference = characters.findIndex((character, index) => character !== others[index]);
  return difference < 0 ? characters.length : difference;
}

/** Keeps a little of the beginning, and then the place where the name departs from the most similar of its rivals. */
function cutMiddle(name: string, rivals: string[], room: number): string {
  const characters = [...name];
  const shared = Math.max(...rivals.map((rival) => sharedLength(characters, rival)));
  const head = cutEnd(name, 0.45 * room);
  const tailRoom = room - textWidth(head);
  let from = shared;
  while (from > 0 && textWidth(characters.slice(from - 1).join("")) <= tailRoom) from--;
  return head + cutEnd(characters.slice(from).join(""), tailRoom);
}

/** Shortens the names to a width, so that those that differ still do. The results are plain text. */
export function shortNames(names: readonly string[], room: number): string[] {
  const beginnings = names.map((name) => cutEnd(name, room));
  const short = names.map((name, seat) => {
    const rivals = names.filter((other, otherSeat) => other !== name && beginnings[otherSeat] === beginnings[seat]);
    return rivals.length === 0 ? beginnings[seat] : cutMiddle(name, rivals, room);
  });
  if (new Set(short).size === new Set(names).size) return short;
  return names.map((name, seat) => cutEnd(`${seat + 1}. ${name}`, room));
}
