import { InputError } from "../input-error.ts";
import type { CodeSpace } from "./space.ts";

/**
 * What the exact search does in under about a minute on one core, as measured. Regret needs a search of every guess that
 * anyone makes, the bad ones too, and so reaches less far.
 */
const REACH = {
  optimal: {
    /** By the length of a code, from 1. Many symbols or places make deep trees and weak bounds. */
    codes: [20, 400, 2744, 6561, 3125, 4096, 128, 256],
    words: { candidates: 500, guesses: 1000 },
    wordle: { candidates: 600, guesses: 20_000 },
    /** Words of 1, 2 and 3 letters have few answers. */
    shortWords: [100, 100, 200],
  },
  regret: {
    codes: [20, 400, 1000, 2401, 1024, 729, 128],
    words: { candidates: 200, guesses: 200 },
    wordle: { candidates: 300, guesses: 300 },
    shortWords: [50, 50, 100],
  },
};
/** The table of all answers has a byte for each secret and guess. */
const MAX_SECRETS = 5000;
const MAX_COLOURED_LENGTH = 5;

const figure = (count: number) => count.toLocaleString("en");

function whyNot(space: CodeSpace, purpose: keyof typeof REACH, opening: number | undefined): string | undefined {
  const { size, length, setup } = space;
  const reach = REACH[purpose];
  if (!setup.words) {
    const most = reach.codes[length - 1];
    if (most === undefined) return `its codes have ${length} places, and the limit is ${reach.codes.length}`;
    return size > most
      ? `it has ${figure(size)} codes, and the limit for ${length} places is ${figure(most)}`
      : undefined;
  }
  const { guesses, candidates } = reach[setup.coloured ? "wordle" : "words"];
  const secrets = setup.words.length;
  if (setup.coloured && length > MAX_COLOURED_LENGTH)
    return `its words have ${length} letters, and the limit is ${MAX_COLOURED_LENGTH}`;
  if (size > guesses) return `it has ${figure(size)} words, and the limit is ${figure(guesses)}`;
  if (secrets > MAX_SECRETS) return `it has ${figure(secrets)} secrets, and the limit is ${figure(MAX_SECRETS)}`;
  const most = reach.shortWords[length - 1] ?? candidates;
  if (opening === undefined) {
    const way = purpose === "optimal" ? " without an opening, as in optimal:opening=WORD" : "";
    return secrets > most ? `it has ${figure(secrets)} secrets, and the limit is ${most}${way}` : undefined;
  }
  const left = Math.max(...[...space.split(space.secrets(), opening).values()].map((group) => group.length));
  return left > most ? `that opening may leave ${figure(left)} secrets, and the limit is ${most}` : undefined;
}

/** Throws an InputError if the game is past the reach of the exact search. */
export function checkReach(space: CodeSpace, purpose: keyof typeof REACH, opening?: number): void {
  const reason = whyNot(space, purpose, opening);
  if (reason === undefined) return;
  throw new InputError(
    `this game is too large for an exhaustive search: ${reason}${purpose === "optimal" ? "; try entropy" : ""}`,
  );
}
