import { Optimum } from "../../games/codes/optimum.ts";
import { checkReach } from "../../games/codes/reach.ts";
import { type Setup, spaceOf, type View } from "../../games/codes/space.ts";
import type { BuiltIn } from "../strategy.ts";
import { OPENING, openingOf, type Settings, withGuessTree } from "./guess-tree.ts";

export default {
  game: "codes",
  name: "optimal",
  describe: "The fewest guesses on average, by exhaustive search; up to the size of Bulls and Cows",
  revision: 1,
  options: OPENING,
  accept: (setup, settings) => checkReach(spaceOf(setup), "optimal", openingOf(setup, settings)),
  ...withGuessTree((space, cache) => {
    const optimum = new Optimum(space, cache);
    return ({ candidates, symmetry }, step) => {
      optimum.onPosition = step;
      return optimum.bestGuess(candidates, symmetry());
    };
  }),
} satisfies BuiltIn<Setup, View, Settings>;
