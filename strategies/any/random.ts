import type { GameParts } from "../../games/game.ts";
import { pick } from "../../games/random.ts";
import type { AnyBuiltIn } from "../strategy.ts";

/** For a user's game that lists its moves and shows players the whole state. */
export default function random(game: string, { rules }: GameParts): AnyBuiltIn {
  return {
    game,
    name: "random",
    describe: "Any legal move",
    revision: 1,
    start(_setup, context) {
      return (state) => pick(context.random, rules.moves?.(state, 0) ?? []);
    },
  };
}
