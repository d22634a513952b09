import { InputError } from "../input-error.ts";
import type { Clue, CodeSpace } from "./space.ts";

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

export function clueText({ guess, bulls, cows }: Clue): string {
  return `${guess}: ${bulls} ${bulls === 1 ? "bull" : "bulls"}, ${cows} ${cows === 1 ? "cow" : "cows"}`;
}

export const attemptsText = ({ length }: Clue[]) => `${length} ${length === 1 ? "attempt" : "attempts"}`;
