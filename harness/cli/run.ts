import { RUN_FLAGS } from "../session/command-flags.ts";
import type { Command } from "./command.ts";

export default {
  name: "run",
  usage: "[entrants..]",
  describe: "Play a tournament and write its leaderboard",
  flags: RUN_FLAGS,
  playsGames: true,
  examples: [
    ["run ./bot.ts greedy optimal", "Your bot against two built-ins"],
    ["run lookahead:depth=1..6", "Six depths against each other"],
    ['run "cmd:python3 bot.py" greedy', "A program as an entrant"],
    ["run --game mastermind --boards all", "Every secret once"],
    ["run --resume results/night", "Continue an interrupted run"],
  ],
  run: async (call) => (await import("./show-run.ts")).showRun("run", call),
} satisfies Command;
