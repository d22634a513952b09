import type { Board, View } from "../../games/prisoners-dilemma.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "prisoners-dilemma",
  name: "tit-for-tat",
  describe: "Cooperates first, and then repeats the other's last move",
  revision: 1,
  start:
    (_board, { seat }) =>
    ({ played }) =>
      played[1 - seat].at(-1) ?? "C",
} satisfies BuiltIn<Board, View>;
