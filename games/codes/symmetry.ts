import type { CodeSpace } from "./space.ts";

/** A reordering of the places, with the renaming of used symbols under which every guess so far stays itself. */
interface Relabelling {
  places: number[];
  symbols: number[];
}

/** Longer codes have too many reorderings to try; they keep only the freedom of unused symbols. */
const REORDER_UP_TO = 6;

/** Scratch: the new name of each unused symbol. */
const renamed = new Int8Array(32);

function reorderings(places: number[]): number[][] {
  if (places.length <= 1) return [places];
  return places.flatMap((first, i) => reorderings(places.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

/** Which guesses differ only in name after the guesses so far. One of each kind is enough to try. */
export class Symmetry {
  private readonly space: CodeSpace;
  private readonly relabellings: Relabelling[];
  private readonly unused: number[];
  private distinct: Int32Array | undefined;

  private constructor(space: CodeSpace, relabellings: Relabelling[], unused: number[]) {
    this.space = space;
    this.relabellings = relabellings;
    this.unused = unused;
  }

  static atStart(space: CodeSpace): Symmetry {
    const { length, alphabet, setup } = space;
    if (setup.words) return new Symmetry(space, [], []);
    const inPlace = Array.from({ length }, (_, place) => place);
    // The ban on a leading zero singles out one place and one symbol.
    const symbols = alphabet.map((_, symbol) => (symbol === 0 && !setup.leadingZero ? 0 : -1));
    const orders = length > REORDER_UP_TO ? [inPlace] : reorderings(inPlace);
    return new Symmetry(
      space,
      orders.filter((places) => setup.leadingZero || places[0] === 0).map((places) => ({ places, symbols })),
      symbols.flatMap((renamed, symbol) => (renamed < 0 ? [symbol] : [])),
    );
  }

  after(guess: number): Symmetry {
    const { cells, length } = this.space;
    const code = cells.subarray(guess * length, (guess + 1) * length);
    const relabellings = this.relabellings.flatMap(({ places, symbols: before }) => {
      const symbols = before.slice();
      const fits = places.every((source, place) => {
        if (symbols[code[source]] < 0 && !symbols.includes(code[place])) symbols[code[source]] = code[place];
        return symbols[code[source]] === code[place];
      });
      return fits ? [{ places, symbols }] : [];
    });
    return new Symmetry(
      this.space,
      relabellings,
      this.unused.filter((symbol) => !code.includes(symbol)),
    );
  }

  private get isTrivial(): boolean {
    return this.relabellings.length <= 1 && this.unused.length <= 1;
  }

  /** Whether all guesses are alike, as at the start of Bulls and Cows. */
  get hasOneKind(): boolean {
    return this.unused.length === this.space.alphabet.length && !this.space.setup.repeats;
  }

  isFirstOfKind(guess: number): boolean {
    if (this.isTrivial) return true;
    for (const relabelling of this.relabellings) if (this.lowers(relabelling, guess)) return false;
    return true;
  }

  /** The first guess of each kind, in order; undefined when every guess is a kind of its own. */
  distinctGuesses(): Int32Array | undefined {
    if (this.isTrivial) return undefined;
    if (!this.distinct) {
      const guesses: number[] = [];
      for (let guess = 0; guess < this.space.size; guess++) if (this.isFirstOfKind(guess)) guesses.push(guess);
      this.distinct = Int32Array.from(guesses);
    }
    return this.distinct;
  }

  /** For the start of a game: the first of all lists of guesses that differ from this one only in name. */
  firstAlike(guesses: number[]): number[] {
    const { cells, length, alphabet } = this.space;
    const [first] = this.relabellings
      .map(({ places, symbols: fixed }) => {
        const [symbols, unused] = [fixed.slice(), this.unused.slice()];
        const rename = (symbol: number) => {
          if (symbols[symbol] < 0) symbols[symbol] = unused.shift() as number;
          return alphabet[symbols[symbol]];
        };
        return guesses.map((guess) => places.map((place) => rename(cells[guess * length + place])).join("")).join();
      })
      .sort();
    return first ? first.split(",").map((text) => this.space.find(text)) : guesses;
  }

  /** Whether the relabelling, with unused symbols handed out in order, turns the guess into an earlier code. */
  private lowers({ places, symbols }: Relabelling, guess: number): boolean {
    const { cells, length } = this.space;
    let seen = 0;
    let handedOut = 0;
    for (let place = 0; place < length; place++) {
      const symbol = cells[guess * length + places[place]];
      if (symbols[symbol] < 0 && !(seen & (1 << symbol))) {
        seen |= 1 << symbol;
        renamed[symbol] = this.unused[handedOut++];
      }
      const order = (symbols[symbol] < 0 ? renamed[symbol] : symbols[symbol]) - cells[guess * length + place];
      if (order !== 0) return order < 0;
    }
    return false;
  }
}
