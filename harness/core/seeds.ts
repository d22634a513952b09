// All that follows from a run's seed. From a large seed it follows by a cryptographic hash, so that a bot which is told
// its own seed, or sees a board or the dice, learns nothing of the rest.

import { createHash, randomBytes } from "node:crypto";
import { wholeNumber } from "../../games/options.ts";
import { mix, type Random, type Seed, seededRandom } from "../../games/random.ts";

export const LARGE_SEED = /^[0-9a-f]{32}$/;

export const drawSeed = () => randomBytes(16).toString("hex");

export function parseSeed(text: string): Seed {
  const plain = text.trim().toLowerCase();
  return LARGE_SEED.test(plain) ? plain : wholeNumber(0, 2 ** 32 - 1)(text);
}

/** Gives 256 bits as hexadecimal digits. */
const digest = (seed: string, purpose: string) => createHash("sha256").update(`${seed} ${purpose}`).digest("hex");
const wordIn = (hex: string, at: number) => Number.parseInt(hex.slice(at, at + 8), 16);

/** A seed for what need not be secret, such as who sits at which table. */
export const smallSeed = (seed: Seed) => (typeof seed === "number" ? seed : wordIn(digest(seed, "small"), 0));

/** A seed of the same kind, whose boards have nothing to do with this one's. */
export const otherSeed = (seed: Seed) =>
  typeof seed === "number" ? (seed + 2 ** 31) % 2 ** 32 : digest(seed, "other").slice(0, 32);

/** The random numbers that draw a board. Number 0 shuffles a deck. */
export function boardRandom(seed: Seed, board: number): Random {
  return typeof seed === "number"
    ? seededRandom(seed, board)
    : seededRandom(digest(seed, `board ${board}`).slice(0, 32));
}

export interface BoardSeeds {
  /** Chance goes by the board alone, so that all its games have the same luck. */
  chance: Seed;
  /** The seeds of its players follow from this. */
  players: number;
}

export function seedsOfBoard(seed: Seed, board: number): BoardSeeds {
  if (typeof seed === "string") {
    const bits = digest(seed, `games ${board}`);
    return { chance: bits.slice(0, 32), players: wordIn(bits, 32) };
  }
  const players = mix(mix(0, seed), board);
  return { chance: mix(players, -1) >>> 1, players };
}
