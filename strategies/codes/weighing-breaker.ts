import { type CodeSpace, countCodes, type Setup, type View } from "../../games/codes/space.ts";
import { type Criterion, fastWeigher } from "../../games/codes/weigh.ts";
import { InputError } from "../../games/input-error.ts";
import { mix } from "../../games/random.ts";
import type { SharedCache } from "../../games/shared-cache.ts";
import type { BuiltIn } from "../strategy.ts";
import { type Choose, OPENING, openingOf, type Position, type Settings, withGuessTree } from "./guess-tree.ts";

/** The work for a guess is codes × candidates; beyond this, one guess would take many seconds. */
const MAX_CODES = 300_000;
/** A word list has no symmetry to thin out its first guesses. */
const MAX_WORDS = 60_000;
/** Entropies that are equal in truth differ in their last bits. */
const TIE = 1e-9;
/** With fewer candidates, looking for equivalent guesses costs more than weighing them all. */
const SYMMETRY_PAYS_FROM = 128;
/** Work is counted as guesses × candidates. A position with more is cut into pieces of this size, which threads share out. */
const PIECE = 2 ** 23;
/** A piece has a multiple of this many guesses. */
const LEAST_GUESSES = 1024;

function separatesAll(space: CodeSpace, guess: number, candidates: Int32Array): boolean {
  const answers = new Set<number>();
  for (const candidate of candidates) {
    const answer = space.score(guess, candidate);
    if (answers.has(answer)) return false;
    answers.add(answer);
  }
  return true;
}

/** Chooses the cheapest guess. A tie goes to one that can still be the secret, and then to the first. */
function cheapestGuess(space: CodeSpace, criterion: Criterion, cache: SharedCache): Choose {
  const { weigh } = fastWeigher(space);
  const possible = new Uint8Array(space.size);
  const everyGuess = Int32Array.from({ length: space.size }, (_, guess) => guess);

  function cheapestOf(guesses: Int32Array, candidates: Int32Array): number {
    const count = candidates.length;
    const unbeatable = criterion === "largest" ? 1 : count * criterion(1, count);
    const best = { guess: 0, cost: Infinity };
    weigh(guesses === everyGuess ? undefined : guesses, candidates, criterion, (costs, first) => {
      for (let i = 0; i < costs.length; i++) {
        if (costs[i] > best.cost + TIE) continue;
        const guess = guesses[first + i];
        if (costs[i] < best.cost - TIE || possible[guess] > possible[best.guess]) {
          best.guess = guess;
          best.cost = costs[i];
        }
      }
      return best.cost <= unbeatable + TIE;
    });
    return best.guess;
  }

  /** Returns the cheapest guess of each piece, or all the guesses if there are too few pieces to share out. */
  function finalists(guesses: Int32Array, { candidates, low, high }: Position, step: () => void): Int32Array {
    const size = LEAST_GUESSES * Math.ceil(PIECE / LEAST_GUESSES / candidates.length);
    const found = new Int32Array(Math.ceil(guesses.length / size));
    if (found.length < 3) return guesses;
    cache.shareOut(low, found.keys(), (piece) => {
      const key = [mix(low, ~piece), mix(high, ~piece)] as const;
      found[piece] = cache.get(...key);
      if (found[piece] < 0) found[piece] = cheapestOf(guesses.subarray(piece * size, (piece + 1) * size), candidates);
      cache.set(...key, found[piece]);
      step();
      return false;
    });
    return found;
  }

  return (position, step) => {
    const { candidates, symmetry } = position;
    const count = candidates.length;
    const separating =
      count <= space.scoring.solved + 1 ? candidates.find((code) => separatesAll(space, code, candidates)) : undefined;
    if (separating !== undefined) return separating;
    const guesses = (count >= SYMMETRY_PAYS_FROM && symmetry().distinctGuesses()) || everyGuess;
    for (const code of candidates) possible[code] = 1;
    const guess = cheapestOf(finalists(guesses, position, step), candidates);
    for (const code of candidates) possible[code] = 0;
    step();
    return guess;
  };
}

/** A breaker that tries every code as its next guess, and rates the groups into which it splits the candidates. */
export function weighingBreaker(name: string, describe: string, criterion: Criterion): BuiltIn<Setup, View, Settings> {
  return {
    game: "codes",
    name,
    describe,
    revision: 1,
    options: OPENING,
    accept(setup, settings) {
      const limit = setup.words ? MAX_WORDS : MAX_CODES;
      if (countCodes(setup) > limit) {
        throw new InputError(
          `it weighs every code for each guess, and ${countCodes(setup).toLocaleString("en")} codes are past its limit of ` +
            `${limit.toLocaleString("en")}; consistent and random can play this game`,
        );
      }
      openingOf(setup, settings);
    },
    ...withGuessTree((space, cache) => cheapestGuess(space, criterion, cache)),
  };
}
