import type { Board, View } from "../../games/prisoners-dilemma.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "prisoners-dilemma",
  name: "win-stay-lose-shift",
  describe: "Keeps its move after the other cooperates, and changes it after a defection",
  revision: 1,
  // That comes to cooperating whenever the last two moves were alike.
  start:
    () =>
    ({ played }) =>
      played[0].at(-1) === played[1].at(-1) ? "C" : "D",
} satisfies BuiltIn<Board, View>;
