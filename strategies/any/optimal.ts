import type { GameParts } from "../../games/game.ts";
import type { AnyBuiltIn } from "../strategy.ts";

/** For a user's game that has a solver and shows players the whole state. */
export default function optimal(game: string, { solve }: GameParts): AnyBuiltIn {
  return {
    game,
    name: "optimal",
    describe: "Perfect play by the game's own solver",
    revision: 1,
    needsBoard: true,
    start(board) {
      const perfectPlay = solve?.(board);
      return (state) => perfectPlay?.best(state);
    },
  };
}
