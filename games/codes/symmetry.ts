import type { CodeSpace } from "./space.ts";

/** A reordering of the places, with the renaming of used symbols under which every guess so far stays itself. */
interface Relabelling {
  places: number[];
  symbols: number[];
}

/** Longer codes have too many reorderings to try; they keep only the freedom of unused symbols. */
const REORDER_UP_TO = 6;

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

  /** The first guess of each kind, in order; undefined when every guess is a kind of its own. */
  distinctGuesses(): Int32Array | undefined {
    if (this.relabellings.length <= 1 && this.unused.length <= 1) return undefined;
    if (!this.distinct) {
      const guesses: number[] = [];
      const renamed = new Int8Array(this.space.alphabet.length);
      for (let guess = 0; guess < this.space.size; guess++) {
        if (!this.relabellings.some((relabelling) => this.lowers(relabelling, guess, renamed))) guesses.push(guess);
      }
      this.distinct = Int32Array.from(guesses);
    }
    return this.distinct;
  }

  /** Whether the relabelling, with unused symbols handed out in order, turns the guess into an earlier code. */
  private lowers({ places, symbols }: Relabelling, guess: number, renamed: Int8Array): boolean {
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
