import { COMPARE_FLAGS } from "../session/command-flags.ts";
import type { Command } from "./command.ts";

export default {
  name: "compare",
  usage: "A B",
  describe: "Find out whether A is stronger than B, in as few games as it takes",
  flags: COMPARE_FLAGS,
  playsGames: true,
  examples: [
    ["compare new=./bot.ts old=./v1/bot.ts", "Is the new version stronger?"],
    ["compare ./bot.ts greedy --require not-weaker", "Exit with 1 unless it holds its own"],
  ],
  run: async (call) => (await import("./show-run.ts")).showRun("compare", call),
} satisfies Command;
