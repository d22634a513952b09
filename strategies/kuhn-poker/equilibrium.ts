import type { Card, View } from "../../games/kuhn-poker.ts";
import { realNumber } from "../../games/options.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "kuhn-poker",
  name: "equilibrium",
  describe: "One of Kuhn's equilibria, which no opponent can beat over both seats",
  revision: 1,
  options: {
    bluff: {
      describe: "How often it opens with a bet on the jack, 0 to 1/3",
      default: "0.2",
      parse: realNumber(0, 1 / 3),
    },
  },
  start(_setup, { random, options: { bluff } }) {
    const chanceToBet: Record<string, Record<Card, number>> = {
      "": { J: bluff, Q: 0, K: 3 * bluff },
      p: { J: 1 / 3, Q: 0, K: 1 },
      b: { J: 0, Q: 1 / 3, K: 1 },
      pb: { J: 0, Q: bluff + 1 / 3, K: 1 },
    };
    return ({ card, bets }) => (random() < chanceToBet[bets][card] ? "bet" : "pass");
  },
} satisfies BuiltIn<unknown, View, { bluff: number }>;
