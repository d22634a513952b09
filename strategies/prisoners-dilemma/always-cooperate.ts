import type { Board, View } from "../../games/prisoners-dilemma.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "prisoners-dilemma",
  name: "always-cooperate",
  describe: "Cooperates whatever happens",
  revision: 1,
  start: () => () => "C",
} satisfies BuiltIn<Board, View>;
