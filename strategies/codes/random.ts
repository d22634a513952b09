import { type Setup, spaceOf, type View } from "../../games/codes/space.ts";
import { pick } from "../../games/random.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "codes",
  name: "random",
  describe: "Any code that fits all answers so far",
  revision: 1,
  start(setup, { random }) {
    const space = spaceOf(setup);
    let candidates = space.secrets();
    let heard = 0;
    return ({ history }) => {
      for (; heard < history.length; heard++) candidates = space.fitting(candidates, history[heard]);
      return space.text(pick(random, candidates));
    };
  },
} satisfies BuiltIn<Setup, View>;
