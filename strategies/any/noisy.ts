import { realNumber } from "../../games/options.ts";
import { pick } from "../../games/random.ts";
import type { General } from "../strategy.ts";

export const NOISY = {
  name: "noisy",
  describe: "Perfect play, with a random move now and then",
  options: { p: { describe: "Chance of a random move, 0 to 1", default: "0.1", parse: realNumber(0, 1) } },
};

export default (({ name }, { solve, views }) => {
  if (!solve || views.hides) return undefined;
  return {
    ...NOISY,
    game: name,
    revision: 1,
    needsState: true,
    start(board, { random, options }) {
      const perfectPlay = solve(board);
      return (state, turn) => (random() < options.p ? pick(random, turn.legal()) : perfectPlay.best(state));
    },
  };
}) satisfies General<{ p: number }>;
