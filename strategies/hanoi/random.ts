import { legalMoves, type Position } from "../../games/hanoi/towers.ts";
import { pick } from "../../games/random.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "hanoi",
  name: "random",
  describe: "Any legal move, until the tower stands or the moves run out",
  revision: 1,
  start(_setup, { random }) {
    return ({ pegs }) => pick(random, legalMoves(pegs));
  },
} satisfies BuiltIn<Position, Position>;
