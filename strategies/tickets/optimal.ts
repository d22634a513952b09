import type { Board, Position } from "../../games/tickets/board.ts";
import { sharedMove } from "../../games/tickets/move.ts";
import { ValueTable } from "../../games/tickets/solver.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "tickets",
  name: "optimal",
  describe: "Perfect play: solves the board at the start of each game",
  revision: 1,
  start({ tickets, k }) {
    const table = new ValueTable(tickets, k);
    return ({ from, to }) => sharedMove(table.best(from, to));
  },
} satisfies BuiltIn<Board, Position>;
