import { pick } from "../../games/random.ts";
import type { General } from "../strategy.ts";

export default (({ name }, { rules }) => {
  if (!rules.moves) return undefined;
  return {
    game: name,
    name: "random",
    describe: "Any legal move",
    revision: 1,
    start(_setup, { random }) {
      return (_view, turn) => pick(random, turn.legal());
    },
  };
}) satisfies General;
