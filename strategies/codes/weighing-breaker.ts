import { type CodeSpace, countCodes, type Setup, spaceOf, type View } from "../../games/codes/space.ts";
import { readCode } from "../../games/codes/spelling.ts";
import { type Criterion, fastWeigher } from "../../games/codes/weigh.ts";
import { InputError, quoted, within } from "../../games/input-error.ts";
import { someText } from "../../games/options.ts";
import type { BuiltIn } from "../strategy.ts";
import { type Choose, withGuessTree } from "./guess-tree.ts";

/** The work for a guess is codes × candidates; beyond this, one guess would take many seconds. */
const MAX_CODES = 300_000;
/** A word list has no symmetry to thin out its first guesses. */
const MAX_WORDS = 60_000;
/** Entropies that are equal in truth differ in their last bits. */
const TIE = 1e-9;
/** With fewer candidates, looking for equivalent guesses costs more than weighing them all. */
const SYMMETRY_PAYS_FROM = 128;

export interface Settings {
  opening?: string;
}

function separatesAll(space: CodeSpace, guess: number, candidates: Int32Array): boolean {
  const answers = new Set<number>();
  return candidates.every((candidate, seen) => answers.add(space.score(guess, candidate)).size > seen);
}

/** The cheapest guess; on a tie one that can still be the secret, then the first. */
function cheapestGuess(space: CodeSpace, criterion: Criterion, opening: string | undefined): Choose {
  const weigh = fastWeigher(space);
  const possible = new Uint8Array(space.size);
  return (candidates, symmetry, isOpening) => {
    if (isOpening && opening !== undefined) return readCode(space, opening);
    const count = candidates.length;
    const separating =
      count <= space.solved ? candidates.find((code) => separatesAll(space, code, candidates)) : undefined;
    if (separating !== undefined) return separating;

    const unbeatable = criterion === "largest" ? 1 : count * criterion(1, count);
    const guesses = count >= SYMMETRY_PAYS_FROM ? symmetry().distinctGuesses() : undefined;
    const best = { guess: 0, cost: Infinity };
    for (const code of candidates) possible[code] = 1;
    weigh(guesses, candidates, criterion, (costs, first) => {
      for (let i = 0; i < costs.length; i++) {
        if (costs[i] > best.cost + TIE) continue;
        const guess = guesses ? guesses[first + i] : first + i;
        if (costs[i] < best.cost - TIE || possible[guess] > possible[best.guess]) {
          best.guess = guess;
          best.cost = costs[i];
        }
      }
      return best.cost <= unbeatable + TIE;
    });
    for (const code of candidates) possible[code] = 0;
    return best.guess;
  };
}

/** A breaker that tries every code as its next guess, and rates the groups into which it splits the candidates. */
export function weighingBreaker(name: string, describe: string, criterion: Criterion): BuiltIn<Setup, View, Settings> {
  return {
    game: "codes",
    name,
    describe,
    revision: 1,
    options: { opening: { describe: "A fixed first guess", parse: someText } },
    accept(setup, { opening }) {
      const limit = setup.words ? MAX_WORDS : MAX_CODES;
      if (countCodes(setup) > limit) {
        throw new InputError(
          `it weighs every code for each guess, and ${countCodes(setup).toLocaleString("en")} codes are past its limit of ` +
            `${limit.toLocaleString("en")}; consistent and random can play this game`,
        );
      }
      if (opening !== undefined) within(`opening ${quoted(opening)}`, () => readCode(spaceOf(setup), opening));
    },
    start: withGuessTree((space, { opening }: Settings) => cheapestGuess(space, criterion, opening)),
  };
}
