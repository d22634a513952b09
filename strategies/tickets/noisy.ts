import type { Board, Position } from "../../games/tickets/board.ts";
import { sharedMove } from "../../games/tickets/move.ts";
import { ValueTable } from "../../games/tickets/solver.ts";
import { NOISY } from "../any/noisy.ts";
import type { BuiltIn } from "../strategy.ts";
import { randomTake } from "./random.ts";

export default {
  ...NOISY,
  game: "tickets",
  revision: 1,
  start({ tickets, k }, { random, options }) {
    const table = new ValueTable(tickets, k);
    return ({ from, to }) => sharedMove(random() < options.p ? randomTake(random, k, to - from) : table.best(from, to));
  },
} satisfies BuiltIn<Board, Position, { p: number }>;
