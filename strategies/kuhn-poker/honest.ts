import type { View } from "../../games/kuhn-poker.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "kuhn-poker",
  name: "honest",
  describe: "Bets and calls only with the king",
  revision: 1,
  start:
    () =>
    ({ card }) =>
      card === "K" ? "bet" : "pass",
} satisfies BuiltIn<unknown, View>;
