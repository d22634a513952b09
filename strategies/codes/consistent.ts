import type { Setup, View } from "../../games/codes/space.ts";
import type { BuiltIn } from "../strategy.ts";
import { type Settings, withGuessTree } from "./guess-tree.ts";

export default {
  game: "codes",
  name: "consistent",
  describe: "The first code that fits all answers so far",
  revision: 1,
  ...withGuessTree(
    () =>
      ({ candidates }) =>
        candidates[0],
  ),
} satisfies BuiltIn<Setup, View, Settings>;
