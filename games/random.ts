/** A seeded stream of numbers in [0, 1). */
export type Random = () => number;

/** Folds `word` into the 32-bit hash `state`. Neighbouring words give unrelated results. */
export function mix(state: number, word: number): number {
  let hash = (Math.imul(state, 0x2c1b3c6d) + word + 0x7f4a7c15) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x21f0aaad);
  hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
  return hash ^ (hash >>> 15);
}

export function hashText(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** A small seed is a whole number. A large one is 128 bits as 32 hexadecimal digits, which nobody can guess. */
export type Seed = number | string;

/** The state holds both the seed and the stream, so no two pairs of them share a sequence. */
export function seededRandom(seed: Seed, stream = 0): Random {
  if (typeof seed === "string") {
    const [a, b, c, counter] = [0, 8, 16, 24].map((at) => mix(Number.parseInt(seed.slice(at, at + 8), 16), stream));
    return sfc32(a, b, c, counter);
  }
  const a = mix(1, seed);
  const b = mix(a, stream);
  const c = mix(b, a);
  return sfc32(a, b, c, mix(c, b));
}

function sfc32(a: number, b: number, c: number, counter: number): Random {
  return () => {
    const next = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + next) | 0;
    return (next >>> 0) / 4294967296;
  };
}

/** A whole number from `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return (low + Math.floor(random() * (high - low + 1))) | 0;
}

export function pick<T>(random: Random, items: ArrayLike<T>): T {
  return items[between(random, 0, items.length - 1)];
}

export function shuffle<List extends { length: number; [index: number]: unknown }>(random: Random, list: List): List {
  for (let i = list.length - 1; i > 0; i--) {
    const j = between(random, 0, i);
    [list[i], list[j]] = [list[j], list[i]];
  }
  return list;
}
