import { Optimum } from "../../games/codes/optimum.ts";
import { countCodes, type Setup, type View } from "../../games/codes/space.ts";
import { InputError } from "../../games/input-error.ts";
import type { BuiltIn } from "../strategy.ts";
import { withGuessTree } from "./guess-tree.ts";

const MAX_CODES = 1296;
/** Many symbols or places make deep trees and weak bounds, and words have no symmetry: such games must be tiny. */
const MAX_SYMBOLS = 7;
const MAX_LENGTH = 6;
const MAX_AWKWARD_CODES = 100;

export default {
  game: "codes",
  name: "optimal",
  describe: "The fewest guesses on average, by exhaustive search; small games only",
  revision: 1,
  accept(setup) {
    const count = countCodes(setup);
    const awkward = setup.words || setup.symbols.length > MAX_SYMBOLS || setup.length > MAX_LENGTH;
    if (count > (awkward ? MAX_AWKWARD_CODES : MAX_CODES)) {
      throw new InputError(
        `this game, with ${count.toLocaleString("en")} codes, is too large for an exhaustive search. The limit is ` +
          `${MAX_CODES} codes of up to ${MAX_LENGTH} places and ${MAX_SYMBOLS} symbols, or ${MAX_AWKWARD_CODES} ` +
          "other codes or words; try entropy",
      );
    }
  },
  start: withGuessTree((space) => {
    const optimum = new Optimum(space);
    return (candidates, symmetry) => optimum.bestGuess(candidates, symmetry());
  }),
} satisfies BuiltIn<Setup, View, object>;
