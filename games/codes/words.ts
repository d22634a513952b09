import type { Game } from "../game.ts";
import { InputError } from "../input-error.ts";
import { type Options, oneOf, type Parsed, wholeNumber } from "../options.ts";
import { dictionary } from "./dictionaries.ts";
import { CODE_GAME, CODE_OPTIONS, codeParts } from "./rules.ts";
import type { Setup, View } from "./space.ts";
import { MAX_LENGTH } from "./space.ts";
import { plainWord } from "./spelling.ts";
import { condenseGuesses, condenseWords, lengthOf, USUAL_LENGTH } from "./word-list.ts";

const MAX_LETTERS = 255;

/** A condensed list has one word on each line, but a stored run of format 1 holds the user's file as it was. */
const entriesOf = (text: string) => text.replace(/^\s*#.*$/gm, "").split(/[\s,;"]+/);

const options = {
  language: { describe: "Dictionary: en (the default), ro or ru", parse: oneOf("en", "ro", "ru") },
  words: { describe: "A file with your own list of words", kind: "file", condense: condenseWords, parse: entriesOf },
  guesses: {
    describe: "A file with more words that may be guessed, though they are never the secret",
    kind: "file",
    condense: condenseGuesses,
    parse: entriesOf,
  },
  length: {
    describe: "Letters in a word: 5, unless all words of your list share another length",
    parse: wholeNumber(1, MAX_LENGTH),
  },
  ...CODE_OPTIONS,
} satisfies Options;

function setupOf(given: Parsed<typeof options>): Setup {
  if (given.words && given.language) throw new InputError("give --words or --language, not both");
  const plain = (entries: string[]) => entries.map(plainWord).filter((word) => /^\p{L}+$/u.test(word));
  const all = plain(given.words ?? dictionary(given.language ?? "en"));
  if (all.length === 0) throw new InputError("--words: the list holds no words");
  const shared = lengthOf(all[0]);
  const length =
    given.length ?? (shared <= MAX_LENGTH && all.every((word) => lengthOf(word) === shared) ? shared : USUAL_LENGTH);
  const played = (list: string[]) =>
    Object.freeze([...new Set(list.filter((word) => lengthOf(word) === length))].sort());
  const words = played(all);
  if (words.length === 0) throw new InputError(`the list has no word of ${length} letters; choose another --length`);
  const guesses = given.guesses && played([...words, ...plain(given.guesses)]);
  const letters = [...new Set((guesses ?? words).join(""))].sort();
  if (letters.length > MAX_LETTERS) {
    throw new InputError(
      `${guesses ? "--words and --guesses: the lists use" : "--words: the list uses"} ${letters.length} different letters, and the limit is ${MAX_LETTERS}`,
    );
  }
  return { length, symbols: letters.join(""), repeats: true, leadingZero: true, words, ...(guesses && { guesses }) };
}

type WordGame = Game<Parsed<typeof options>, Setup, View>;

export const words: WordGame = {
  name: "words",
  ...CODE_GAME,
  describe: "Bulls and Cows on the words of a dictionary",
  options,
  create: (given) => codeParts(setupOf(given), given),
};

export const wordle: WordGame = {
  ...words,
  name: "wordle",
  describe: "Find a secret word from a colour for each letter of each guess",
  create: (given) => codeParts({ ...setupOf(given), coloured: true }, given),
};
