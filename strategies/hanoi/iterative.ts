import { bestMove, type Position } from "../../games/hanoi/towers.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "hanoi",
  name: "iterative",
  describe: "Finds each move with one loop over the discs, without recursion or memory",
  revision: 1,
  start() {
    return ({ pegs }) => bestMove(pegs);
  },
} satisfies BuiltIn<Position, Position>;
