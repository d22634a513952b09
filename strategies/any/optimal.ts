import type { Rules } from "../../games/game.ts";
import type { BuiltIn } from "../strategy.ts";

/** For a user's game that has a solver and shows players the whole state. */
export default function optimal(game: string, rules: Rules): BuiltIn<unknown, unknown> {
  return {
    game,
    name: "optimal",
    describe: "Perfect play by the game's own solver",
    revision: 1,
    start(board) {
      const perfectPlay = rules.solve?.(board);
      return (state) => perfectPlay?.best(state);
    },
  };
}
