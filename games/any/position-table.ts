const FIRST_SLOTS = 1 << 10;
const MAX_LOAD = 0.7;

/** A table as it goes from thread to thread. */
export interface SharedTable {
  slots: SharedArrayBuffer;
  distances: SharedArrayBuffer | undefined;
}

export function tableBytes({ slots, distances }: SharedTable): Uint8Array[] {
  return (distances ? [slots, distances] : [slots]).map((buffer) => new Uint8Array(buffer));
}

export function tableFromBytes(parts: Uint8Array[]): SharedTable {
  const [slots, distances] = parts.map((bytes) => {
    const buffer = new SharedArrayBuffer(bytes.length);
    new Uint8Array(buffer).set(bytes);
    return buffer;
  });
  return { slots, distances };
}

/**
 * A transposition table, which keeps a value for each 64-bit hash by open addressing. A Map would take five times the
 * memory, and holds 16 million entries at most.
 */
export class PositionTable {
  size = 0;
  /** A slot is four words: the hash, and then its value. */
  private words: Int32Array<SharedArrayBuffer>;
  private values: Float64Array;
  /** Only a game with cycles has distances. */
  private distances: Int32Array<SharedArrayBuffer> | undefined;
  private mask: number;

  constructor(
    { slots, distances }: SharedTable = { slots: new SharedArrayBuffer(16 * FIRST_SLOTS), distances: undefined },
  ) {
    this.words = new Int32Array(slots);
    this.values = new Float64Array(slots);
    this.distances = distances && new Int32Array(distances);
    this.mask = slots.byteLength / 16 - 1;
  }

  /** The table must not be written to once it is shared. */
  share(): SharedTable {
    return { slots: this.words.buffer, distances: this.distances?.buffer };
  }

  /** Returns the hash's slot. If it has none, returns the bitwise complement of the slot that it would get. */
  find(low: number, high: number): number {
    const { words, mask } = this;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const one = words[4 * slot];
      const other = words[4 * slot + 1];
      if (one === low && other === high) return slot;
      if ((one | other) === 0) return ~slot;
    }
  }

  valueAt(slot: number): number {
    return this.values[2 * slot + 1];
  }

  distanceAt(slot: number): number {
    return this.distances ? this.distances[slot] : 0;
  }

  /** The table may grow, so slots that were found before this call are no longer valid. */
  set(low: number, high: number, value: number, distance = 0): void {
    let slot = this.find(low, high);
    if (slot < 0) {
      slot = ~slot;
      this.words[4 * slot] = low;
      this.words[4 * slot + 1] = high;
      this.size++;
    }
    this.values[2 * slot + 1] = value;
    if (distance !== 0) {
      this.distances ??= new Int32Array(new SharedArrayBuffer(4 * (this.mask + 1)));
      this.distances[slot] = distance;
    }
    if (this.size > MAX_LOAD * this.mask) this.grow();
  }

  private grow(): void {
    const { words, values, distances, mask } = this;
    const slots = new SharedArrayBuffer(2 * words.byteLength);
    this.words = new Int32Array(slots);
    this.values = new Float64Array(slots);
    this.distances = undefined;
    this.mask = 2 * mask + 1;
    this.size = 0;
    for (let slot = 0; slot <= mask; slot++) {
      if ((words[4 * slot] | words[4 * slot + 1]) !== 0)
        this.set(words[4 * slot], words[4 * slot + 1], values[2 * slot + 1], distances?.[slot]);
    }
  }
}
