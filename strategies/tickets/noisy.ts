import { realNumber } from "../../games/options.ts";
import type { Board, Position } from "../../games/tickets/board.ts";
import { sharedMove } from "../../games/tickets/move.ts";
import { Table } from "../../games/tickets/solver.ts";
import type { BuiltIn } from "../strategy.ts";
import { randomTake } from "./random.ts";

export default {
  game: "tickets",
  name: "noisy",
  describe: "Perfect play, with a random move now and then",
  revision: 1,
  options: { p: { describe: "Chance of a random move, 0 to 1", default: "0.1", parse: realNumber(0, 1) } },
  start({ tickets, k }, { random, options }) {
    const table = new Table(tickets, k);
    return ({ from, to }) => sharedMove(random() < options.p ? randomTake(random, k, to - from) : table.best(from, to));
  },
} satisfies BuiltIn<Board, Position, { p: number }>;
