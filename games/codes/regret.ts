import type { PerfectPlay } from "../game.ts";
import { within } from "../input-error.ts";
import { once } from "../once.ts";
import { Optimum } from "./optimum.ts";
import { checkReach } from "./reach.ts";
import type { Clue } from "./scoring.ts";
import type { CodeSpace, View } from "./space.ts";
import { Symmetry } from "./symmetry.ts";

/**
 * Perfect play for one who does not know the secret, so it is the same on every board. A value is the guesses to expect
 * in all, and a guess's regret is what it adds to them.
 */
export function perfectBreaking(space: CodeSpace): () => PerfectPlay<View, number> {
  within("--regret", () => checkReach(space, "regret"));
  const start = Symmetry.atStart(space);
  const optimum = once(() => new Optimum(space));
  const guessesOf = (history: Clue[]) => history.map(({ guess }) => space.find(guess));

  /** The position after these clues, had they been the answers to `guesses`. */
  function positionOf(history: Clue[], guesses: number[]): [candidates: Int32Array, symmetry: Symmetry] {
    let [candidates, symmetry] = [space.secrets(), start];
    for (const [i, clue] of history.entries()) {
      candidates = space.fitting(candidates, { ...clue, guess: space.text(guesses[i]) });
      symmetry = symmetry.after(guesses[i]);
    }
    return [candidates, symmetry];
  }

  // Games that differ only in name are searched once.
  const perfectPlay: PerfectPlay<View, number> = {
    value({ history }) {
      if (history.at(-1)?.bulls === space.length) return history.length;
      const position = positionOf(history, start.firstAlike(guessesOf(history)));
      return history.length + optimum().total(...position) / position[0].length;
    },
    regret({ history }, guess) {
      const guesses = start.firstAlike([...guessesOf(history), guess]);
      const position = positionOf(history, guesses);
      return (
        (optimum().totalWith(guesses[history.length], ...position) - optimum().total(...position)) / position[0].length
      );
    },
    best: ({ history }) => optimum().bestGuess(...positionOf(history, guessesOf(history))),
  };
  return () => perfectPlay;
}
