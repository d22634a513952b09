import { wholeNumber } from "../../games/options.ts";
import type { Board, State } from "../../games/pig.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "pig",
  name: "hold",
  describe: "Rolls until the turn has this many points",
  revision: 1,
  options: { at: { describe: "The points at which it holds, 1 to 1000", default: "20", parse: wholeNumber(1, 1000) } },
  start:
    (_board, { options: { at } }) =>
    ({ atStake }) =>
      atStake < at ? "roll" : "hold",
} satisfies BuiltIn<Board, State, { at: number }>;
