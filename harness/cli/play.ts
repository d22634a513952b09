import { InputError } from "../../games/input-error.ts";
import { PLAY_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT } from "./command.ts";

export default {
  name: "play",
  usage: "[opponents..]",
  describe: "Play a game yourself",
  flags: PLAY_FLAGS,
  playsGames: true,
  examples: [
    ["play greedy", "Tickets against greedy"],
    ["play --game bulls-and-cows", "Guess the computer's number"],
    ["play --game mastermind --computer-guesses", "Let it guess yours"],
    ["play --game hanoi --discs 4", "Move a tower"],
  ],
  async run(words, given, terminal) {
    if (terminal.json) throw new InputError("play is a dialogue, and has no --json");
    const [{ play }, { Dialogue }] = await Promise.all([
      import("../commands/play/play.ts"),
      import("../players/dialogue.ts"),
    ]);
    const dialogue = new Dialogue(process.stdin, process.stdout);
    await play(dialogue, words, given, { onWarning: terminal.warn }).finally(() => dialogue.close());
    return EXIT.done;
  },
} satisfies Command;
