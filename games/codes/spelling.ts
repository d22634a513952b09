import { InputError } from "../input-error.ts";
import { type Clue, colouredClue } from "./scoring.ts";
import type { CodeSpace } from "./space.ts";

const VARIANTS: Record<string, string> = { ş: "ș", ţ: "ț", ё: "е" };

/** One spelling for each word: lower case, composed accents, comma-below ș and ț, and е for ё. */
export function plainWord(word: string): string {
  return word
    .toLowerCase()
    .normalize("NFC")
    .replace(/[şţё]/g, (letter) => VARIANTS[letter]);
}

/** A code as people type it: any case, with or without spaces between the symbols. */
export function readCode(space: CodeSpace, reply: unknown): number {
  const typed = Array.isArray(reply) ? reply.join("") : reply;
  if (typeof typed !== "string" && typeof typed !== "number") throw new InputError("a guess is a string of symbols");
  const text = String(typed).replace(/[\s,]/g, "");
  return space.find(space.setup.words ? plainWord(text) : text.toUpperCase());
}

/** A clue in the line protocol. */
export const clueWords = ({ guess, bulls, cows, colours }: Clue) => `${guess} ${colours ?? `${bulls} ${cows}`}`;

export function clueText({ guess, bulls, cows, colours }: Clue): string {
  if (colours) return `${guess}: ${colours}`;
  return `${guess}: ${bulls} ${bulls === 1 ? "bull" : "bulls"}, ${cows} ${cows === 1 ? "cow" : "cows"}`;
}

export const attemptsText = ({ length }: Clue[]) => `${length} ${length === 1 ? "attempt" : "attempts"}`;

export const COLOUR_KEY = "G is green, Y yellow and - grey";
const COLOUR_MARKS: [mark: string, typed: RegExp][] = [
  ["G", /[g2🟩🟧]/giu],
  ["Y", /[y1🟨🟦]/giu],
  ["-", /[-_.bx0⬛⬜\u2010-\u2014]/giu],
];

/** An answer as a person types it, or undefined if the line is nothing of the kind. */
export function readClue({ length, setup }: CodeSpace, guess: string, line: string): Clue | undefined {
  if (setup.coloured) {
    const colours = COLOUR_MARKS.reduce(
      (text, [mark, typed]) => text.replace(typed, mark),
      line.replace(/[\s,]|\ufe0f/g, ""),
    );
    if (!/^[GY-]+$/.test(colours)) return undefined;
    if (colours.length !== length) throw new Error(`Give ${length} colours, not ${colours.length}.`);
    return colouredClue(guess, colours);
  }
  const [, bulls, cows] = /^(\d+?)\s*(?:b|bulls?)?[\s,;/]*(\d+)\s*(?:c|cows?)?$/i.exec(line)?.map(Number) ?? [];
  if (bulls + cows > length) throw new Error(`Bulls and cows together cannot be more than ${length}.`);
  return bulls === undefined ? undefined : { guess, bulls, cows };
}
