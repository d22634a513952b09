import type { Board, View } from "../../games/prisoners-dilemma.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "prisoners-dilemma",
  name: "always-defect",
  describe: "Defects whatever happens",
  revision: 1,
  start: () => () => "D",
} satisfies BuiltIn<Board, View>;
