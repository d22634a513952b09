import type { Board, View } from "../../games/prisoners-dilemma.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "prisoners-dilemma",
  name: "grudger",
  describe: "Cooperates until the other defects once, and never again",
  revision: 1,
  start:
    (_board, { seat }) =>
    ({ played }) =>
      played[1 - seat].includes("D") ? "D" : "C",
} satisfies BuiltIn<Board, View>;
