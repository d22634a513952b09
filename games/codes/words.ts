import type { Game } from "../game.ts";
import { InputError } from "../input-error.ts";
import { type Options, oneOf, type Parsed, wholeNumber } from "../options.ts";
import { dictionary } from "./dictionaries.ts";
import { CODE_GAME, codeParts, maxGuesses } from "./rules.ts";
import type { Setup, View } from "./space.ts";
import { MAX_LENGTH } from "./space.ts";
import { plainWord } from "./spelling.ts";
import { condenseWords, lengthOf, USUAL_LENGTH } from "./word-list.ts";

const MAX_LETTERS = 255;

const options = {
  language: { describe: "Dictionary: en (the default), ro or ru", parse: oneOf("en", "ro", "ru") },
  words: {
    describe: "A file with your own list of words",
    kind: "file",
    condense: condenseWords,
    // Runs of format 1 keep the file as it was.

    parse: (text) => text.replace(/^\s*#.*$/gm, "").split(/[\s,;"]+/),
  },
  length: {
    describe: "Letters in a word: 5, unless all words of your list share another length",
    parse: wholeNumber(1, MAX_LENGTH),
  },
  maxGuesses,
} satisfies Options;

export default {
  name: "words",
  ...CODE_GAME,
  describe: "Bulls and Cows on the words of a dictionary",
  options,
  create(given) {
    if (given.words && given.language) throw new InputError("give --words or --language, not both");
    const all = (given.words ?? dictionary(given.language ?? "en"))
      .map(plainWord)
      .filter((word) => /^\p{L}+$/u.test(word));
    if (all.length === 0) throw new InputError("--words: the list holds no words");
    const shared = lengthOf(all[0]);
    const length =
      given.length ?? (shared <= MAX_LENGTH && all.every((word) => lengthOf(word) === shared) ? shared : USUAL_LENGTH);
    const words = [...new Set(all.filter((word) => lengthOf(word) === length))].sort();
    if (words.length === 0) throw new InputError(`the list has no word of ${length} letters; choose another --length`);
    const letters = [...new Set(words.join(""))].sort();
    if (letters.length > MAX_LETTERS) {
      throw new InputError(
        `--words: the list uses ${letters.length} different letters, and the limit is ${MAX_LETTERS}`,
      );
    }
    const setup = { length, symbols: letters.join(""), repeats: true, leadingZero: true, words: Object.freeze(words) };
    return codeParts(setup, given.maxGuesses);
  },
} satisfies Game<Parsed<typeof options>, Setup, View>;
