import type { Board, Position } from "../../games/tickets/board.ts";
import { nthTake, sharedMove } from "../../games/tickets/move.ts";
import type { BuiltIn } from "../strategy.ts";

export function randomTake(random: () => number, k: number, remaining: number): number {
  const most = Math.min(k, remaining);
  // Taking all that remains is one move, whichever side it is called.
  const choices = most === remaining ? 2 * most - 1 : 2 * most;
  return nthTake(Math.floor(random() * choices) | 0, most);
}

export default {
  game: "tickets",
  name: "random",
  describe: "Any legal move, each as likely as the next",
  revision: 1,
  start({ k }, { random }) {
    return ({ from, to }) => sharedMove(randomTake(random, k, to - from));
  },
} satisfies BuiltIn<Board, Position>;
