import type { View } from "../../games/kuhn-poker.ts";
import type { BuiltIn } from "../strategy.ts";

export default {
  game: "kuhn-poker",
  name: "always-bet",
  describe: "Bets and calls with any card",
  revision: 1,
  start: () => () => "bet",
} satisfies BuiltIn<unknown, View>;
