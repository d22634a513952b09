import { InputError } from "../input-error.ts";
import { bullsAndCows, type Clue, colours, type Scoring } from "./scoring.ts";

/** What a breaker knows before its first guess. */
export interface Setup {
  length: number;
  /** The alphabet, in order. */
  symbols: string;
  /** Whether a code may use a symbol twice. */
  repeats: boolean;
  /** False when no secret starts with the symbol 0, though a guess may. */
  leadingZero: boolean;
  /** When present, these are the only secrets. Sorted and frozen. */
  words?: readonly string[];
  /** When present, all the words that may be guessed, the secrets among them. Sorted and frozen. */
  guesses?: readonly string[];
  /** Whether clues have a colour for each place. */
  coloured?: boolean;
}

export interface View {
  history: Clue[];
}

export const MAX_LENGTH = 12;
export const MAX_CODES = 10_000_000;

export function countCodes({ length, symbols, repeats, words, guesses = words }: Setup): number {
  if (guesses) return guesses.length;
  let count = 1;
  for (let place = 0; place < length; place++) count *= symbols.length - (repeats ? 0 : place);
  return count;
}

function enumerate(length: number, base: number, repeats: boolean, cells: Uint8Array): void {
  const code = new Uint8Array(length);
  let at = 0;
  const extend = (place: number, used: number): void => {
    if (place === length) {
      for (let i = 0; i < length; i++) cells[at++] = code[i];
      return;
    }
    for (let symbol = 0; symbol < base; symbol++) {
      if (!repeats && used & (1 << symbol)) continue;
      code[place] = symbol;
      extend(place + 1, used | (1 << symbol));
    }
  };
  extend(0, 0);
}

/** Every code of a game, numbered in lexicographic order, and the scoring of one against another. */
export class CodeSpace {
  readonly setup: Setup;
  readonly length: number;
  readonly size: number;
  readonly alphabet: string[];
  readonly scoring: Scoring;
  #cells: Uint8Array | undefined;
  #secrets: Int32Array | undefined;

  constructor(setup: Setup) {
    this.setup = setup;
    this.length = setup.length;
    this.size = countCodes(setup);
    this.alphabet = [...setup.symbols];
    this.scoring = (setup.coloured ? colours : bullsAndCows)(setup.length);
  }

  /** The symbols of code `c` are `cells[c * length ...]`. */
  get cells(): Uint8Array {
    if (this.#cells) return this.#cells;
    const { length, alphabet, setup } = this;
    const cells = new Uint8Array(this.size * length);
    if (!setup.words) enumerate(length, alphabet.length, setup.repeats, cells);
    (setup.guesses ?? setup.words)?.forEach((word, code) => {
      cells.set(this.#spell(word), code * length);
    });
    this.#cells = cells;
    return cells;
  }

  #spell(text: string): number[] {
    return [...text].map((symbol) => this.alphabet.indexOf(symbol));
  }

  /** Returns the possible secrets in order, in a new array that the caller may change. */
  secrets(): Int32Array {
    const { words, guesses, leadingZero } = this.setup;
    if (words && guesses) {
      this.#secrets ??= Int32Array.from(words, (word) => this.find(word));
      return this.#secrets.slice();
    }
    const first = leadingZero ? 0 : this.size / this.alphabet.length;
    const secrets = new Int32Array(this.size - first);
    for (let i = 0; i < secrets.length; i++) secrets[i] = first + i;
    return secrets;
  }

  text(code: number): string {
    const { cells, length } = this;
    let text = "";
    for (let place = 0; place < length; place++) text += this.alphabet[cells[code * length + place]];
    return text;
  }

  /** The number of a code in its plain spelling. Throws an InputError that says why the text is no code. */
  find(text: string): number {
    const { cells, length, setup } = this;
    const wanted = this.#spell(text);
    if (wanted.length !== length) {
      throw new InputError(`a code has ${length} ${setup.words ? "letters" : "symbols"}, not ${wanted.length}`);
    }
    for (let low = 0, high = this.size - 1; low <= high; ) {
      const middle = (low + high) >> 1;
      let order = 0;
      for (let place = 0; order === 0 && place < length; place++)
        order = cells[middle * length + place] - wanted[place];
      if (order === 0) return middle;
      if (order < 0) low = middle + 1;
      else high = middle - 1;
    }
    if (setup.words) throw new InputError("the word is not in the dictionary");
    throw new InputError(wanted.includes(-1) ? `the symbols are ${setup.symbols}` : "no symbol may be used twice");
  }

  clue(guess: number, secret: number): Clue {
    return this.scoring.clue(this.text(guess), this.score(guess, secret));
  }

  score(guess: number, secret: number): number {
    return this.scoring.score(this.cells, guess * this.length, secret * this.length);
  }

  /** The candidates that would have given this answer. */
  answering(candidates: ArrayLike<number>, guess: number, answer: number): number[] {
    const kept: number[] = [];
    for (let i = 0; i < candidates.length; i++)
      if (this.score(guess, candidates[i]) === answer) kept.push(candidates[i]);
    return kept;
  }

  fitting(candidates: Int32Array, clue: Clue): Int32Array {
    return Int32Array.from(this.answering(candidates, this.find(clue.guess), this.scoring.answerOf(clue)));
  }

  /** The candidates other than `guess`, grouped by their answer to it, each group in the order given. */
  split(candidates: ArrayLike<number>, guess: number): Map<number, number[]> {
    const groups = new Map<number, number[]>();
    for (let i = 0; i < candidates.length; i++) {
      if (candidates[i] === guess) continue;
      const answer = this.score(guess, candidates[i]);
      const group = groups.get(answer);
      if (group) group.push(candidates[i]);
      else groups.set(answer, [candidates[i]]);
    }
    return groups;
  }
}

let latest: CodeSpace | undefined;

/** Listing the codes is too slow to repeat for every game. */
export function spaceOf(setup: Setup): CodeSpace {
  const known = latest?.setup;
  const fields = ["length", "symbols", "repeats", "leadingZero", "words", "guesses", "coloured"] as const;
  if (!latest || fields.some((field) => known?.[field] !== setup[field])) latest = new CodeSpace({ ...setup });
  return latest;
}
