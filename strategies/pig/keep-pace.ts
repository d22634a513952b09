import type { Board, State } from "../../games/pig.ts";
import type { BuiltIn } from "../strategy.ts";

// Neller and Presser's rule "keep pace and end race".
export default {
  game: "pig",
  name: "keep-pace",
  describe: "Holds at 21, later when behind and sooner when ahead, and never once anyone is near the goal",
  revision: 1,
  start:
    ({ goal }) =>
    ({ banked, seat, atStake }) => {
      const rival = Math.max(...banked.toSpliced(seat, 1));
      const isRace = Math.max(rival, banked[seat]) >= goal - 29;
      return isRace || atStake < Math.max(1, 21 + Math.round((rival - banked[seat]) / 8)) ? "roll" : "hold";
    },
} satisfies BuiltIn<Board, State>;
