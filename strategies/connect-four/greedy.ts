import type { Board, State } from "../../games/connect-four.ts";
import { lineAt } from "../../games/connect-four.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "connect-four",
  name: "greedy",
  describe: "Makes four if it can, else stops the other's four, else makes its longest line, nearest the middle",
  revision: 1,
  start:
    () =>
    ({ columns, seat }, turn) => {
      const worth = (column: number) => {
        const [own, other] = [seat, 1 - seat].map((owner) => lineAt(columns, owner, column - 1));
        const offCentre = Math.abs(2 * column - columns.length - 1) / 100;
        if (own >= 4) return 200 - offCentre;
        if (other >= 4) return 100 - offCentre;
        return own - offCentre;
      };
      return (turn.legal() as number[]).reduce((best, column) => (worth(column) > worth(best) ? column : best));
    },
} satisfies BuiltIn<Board, State>;
