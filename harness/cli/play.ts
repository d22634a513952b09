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
  async run({ words, input, terminal, workspace }) {
    if (terminal.json) throw new InputError("play is a dialogue, and has no --json");
    const { readPlayRequest } = await import("../session/requests/play.ts");
    const { play } = await import("../commands/play/play.ts");
    const { Dialogue } = await import("../players/dialogue.ts");

    const request = await readPlayRequest(words, input, workspace);
    const dialogue = new Dialogue(process.stdin, process.stdout);
    await play(request, dialogue).finally(() => dialogue.close());
    return EXIT.done;
  },
} satisfies Command;
