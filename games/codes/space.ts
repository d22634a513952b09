import { InputError } from "../input-error.ts";

/** What a breaker knows before its first guess. */
export interface Setup {
  length: number;
  /** The alphabet, in order. */
  symbols: string;
  /** Whether a code may use a symbol twice. */
  repeats: boolean;
  /** False when no secret starts with the symbol 0, though a guess may. */
  leadingZero: boolean;
  /** When present, these are the only codes. Sorted and frozen. */
  words?: readonly string[];
}

export interface Clue {
  guess: string;
  bulls: number;
  cows: number;
}

export interface View {
  history: Clue[];
}

export const MAX_LENGTH = 12;
export const MAX_CODES = 10_000_000;

export function countCodes({ length, symbols, repeats, words }: Setup): number {
  if (words) return words.length;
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

/**
 * Every code of a game, numbered in lexicographic order, and the scoring of one against another.
 * An answer is one number: bulls × (length + 1) + bulls + cows.
 */
export class CodeSpace {
  readonly setup: Setup;
  readonly length: number;
  readonly size: number;
  readonly alphabet: string[];
  /** The secrets are the codes from this number on. */
  readonly firstSecret: number;
  /** The answer to a right guess; every other answer is smaller. */
  readonly solved: number;
  #cells: Uint8Array | undefined;
  readonly #unmatched = new Uint8Array(256);

  constructor(setup: Setup) {
    this.setup = setup;
    this.length = setup.length;
    this.size = countCodes(setup);
    this.alphabet = [...setup.symbols];
    this.firstSecret = setup.leadingZero ? 0 : this.size / this.alphabet.length;
    this.solved = this.answer(this.length, 0);
  }

  /** The symbols of code `c` are `cells[c * length ...]`. */
  get cells(): Uint8Array {
    if (this.#cells) return this.#cells;
    const { length, alphabet, setup } = this;
    const cells = new Uint8Array(this.size * length);
    if (!setup.words) enumerate(length, alphabet.length, setup.repeats, cells);
    setup.words?.forEach((word, code) => {
      cells.set(this.#spell(word), code * length);
    });
    this.#cells = cells;
    return cells;
  }

  #spell(text: string): number[] {
    return [...text].map((symbol) => this.alphabet.indexOf(symbol));
  }

  secrets(): Int32Array {
    const secrets = new Int32Array(this.size - this.firstSecret);
    for (let i = 0; i < secrets.length; i++) secrets[i] = this.firstSecret + i;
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

  answer(bulls: number, cows: number): number {
    return bulls * (this.length + 2) + cows;
  }

  clue(guess: number, secret: number): Clue {
    const answer = this.score(guess, secret);
    const bulls = Math.floor(answer / (this.length + 1));
    return { guess: this.text(guess), bulls, cows: answer - this.answer(bulls, 0) };
  }

  score(guess: number, secret: number): number {
    const { cells, length } = this;
    const unmatched = this.#unmatched;
    const g = guess * length;
    const s = secret * length;
    let answer = 0;
    for (let place = 0; place < length; place++) unmatched[cells[g + place]]++;
    for (let place = 0; place < length; place++) {
      const symbol = cells[s + place];
      // Arithmetic in place of branches, which would be a coin toss each.
      const matched = -unmatched[symbol] >>> 31;
      unmatched[symbol] -= matched;
      answer += matched + ((((symbol ^ cells[g + place]) - 1) >> 31) & (length + 1));
    }
    for (let place = 0; place < length; place++) unmatched[cells[g + place]] = 0;
    return answer;
  }

  /** The candidates that would have given this clue. */
  fitting(candidates: Int32Array, { guess, bulls, cows }: Clue): Int32Array {
    const code = this.find(guess);
    const answer = this.answer(bulls, cows);
    const kept: number[] = [];
    for (let i = 0; i < candidates.length; i++)
      if (this.score(code, candidates[i]) === answer) kept.push(candidates[i]);
    return Int32Array.from(kept);
  }

  /** The candidates grouped by their answer to `guess`, each group in the order given. */
  split(candidates: Int32Array, guess: number): Map<number, Int32Array> {
    const answers = new Uint8Array(candidates.length);
    const sizes = new Int32Array(this.solved + 1);
    for (let i = 0; i < candidates.length; i++) {
      answers[i] = this.score(guess, candidates[i]);
      sizes[answers[i]]++;
    }
    const groups: Int32Array[] = [];
    sizes.forEach((size, answer) => {
      if (size > 0) groups[answer] = new Int32Array(size);
    });
    for (let i = candidates.length - 1; i >= 0; i--) groups[answers[i]][--sizes[answers[i]]] = candidates[i];
    return new Map(groups.flatMap((group, answer) => [[answer, group] as const]));
  }
}

let latest: CodeSpace | undefined;

/** Listing the codes is too slow to repeat for every game. */
export function spaceOf(setup: Setup): CodeSpace {
  const known = latest?.setup;
  const fields = ["length", "symbols", "repeats", "leadingZero", "words"] as const;
  if (!latest || fields.some((field) => known?.[field] !== setup[field])) latest = new CodeSpace({ ...setup });
  return latest;
}
