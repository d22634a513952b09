// Keeps games by the sample that they belong to. The games of one sample may lie anywhere in the sources, so they are
// dealt into parts by their sample's key, and one part at a time is sorted out.

const PARTS = 256;
/** A part is put away whenever it has this many cells. A game takes two: its sample's key, and its own number. */
const HELD_CELLS = 2048;

/** Where parts are put away, such as files. */
export interface Shelf {
  /** The caller reuses the cells after the call, so they must be copied. */
  append(part: number, cells: Float64Array): void;
  read(part: number): Float64Array[];
}

export function shelfInMemory(): Shelf {
  const parts = Array.from({ length: PARTS }, (): Float64Array[] => []);
  return {
    append(part, cells) {
      parts[part].push(cells.slice());
    },
    read: (part) => parts[part],
  };
}

/** The key of a game that shares its sample with no other. */
export const ALONE = -1;

/** A key of 52 bits for the sample of this name. Two of ten million samples share one less than once in 80 times. */
export function sampleKey(name: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    low = Math.imul(low ^ code, 0x2c1b3c6d);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x21f0aaad);
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

export class Samples {
  private readonly shelf: Shelf;
  private readonly held = Array.from({ length: PARTS }, () => new Float64Array(HELD_CELLS));
  private readonly heldCounts = new Int32Array(PARTS);
  private lonePart = 0;

  constructor(shelf: Shelf) {
    this.shelf = shelf;
  }

  add(key: number, game: number): void {
    if (key === ALONE) this.lonePart = (this.lonePart + 1) % PARTS;
    const part = key === ALONE ? this.lonePart : key & (PARTS - 1);
    const cells = this.held[part];
    const at = this.heldCounts[part];
    cells[at] = key;
    cells[at + 1] = game;
    this.heldCounts[part] = (at + 2) % HELD_CELLS;
    if (at + 2 === HELD_CELLS) this.shelf.append(part, cells);
  }

  /** Hands each sample's games to `visit`. */
  forEach(visit: (games: number[]) => void): void {
    for (let part = 0; part < PARTS; part++) {
      const byKey = new Map<number, number[]>();
      for (const cells of [...this.shelf.read(part), this.held[part].subarray(0, this.heldCounts[part])]) {
        for (let at = 0; at < cells.length; at += 2) {
          const key = cells[at];
          const game = cells[at + 1];
          const games = byKey.get(key);
          if (games) games.push(game);
          else if (key === ALONE) visit([game]);
          else byKey.set(key, [game]);
        }
      }
      for (const games of byKey.values()) visit(games);
    }
  }
}
