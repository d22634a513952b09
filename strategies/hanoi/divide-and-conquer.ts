import { GOAL, type Move, type Position, thirdPeg } from "../../games/hanoi/towers.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "hanoi",
  name: "divide-and-conquer",
  describe: "Gathers the smaller discs on the third peg, moves the largest, and gathers them on top of it",
  revision: 1,
  start({ pegs }) {
    /** The moves that bring the `count` smallest discs to the peg `to`. */
    function* gather(count: number, to: number): Generator<Move, void> {
      if (count === 0) return;
      const from = pegs[count - 1];
      if (from !== to) {
        yield* gather(count - 1, thirdPeg(from, to));
        pegs[count - 1] = to;
        yield { from, to };
      }
      yield* gather(count - 1, to);
    }
    const moves = gather(pegs.length, GOAL);
    return () => moves.next().value;
  },
} satisfies BuiltIn<Position, Position>;
