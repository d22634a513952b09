import { InputError } from "../../games/input-error.ts";
import { aSwitch, type Options, wholeNumber } from "../../games/options.ts";
import { didYouMean } from "../base/nearest.ts";
import { LEAGUE_ADD_FLAGS, LEAGUE_PLAY_FLAGS, LEAGUE_SHOW_FLAGS } from "../session/command-flags.ts";
import type { Command } from "./command.ts";

export const SERVE_FLAGS = {
  serve: aSwitch("play: show the report live in a browser on this machine"),
  port: { describe: "play: the port for that; by default a free one", parse: wholeNumber(0, 65_535) },
} satisfies Options;

export const RETIRE_FLAGS = { undo: aSwitch("retire: let those versions play again") } satisfies Options;

const ACTIONS = ["add", "play", "show", "retire", "extract"] as const;

export default {
  name: "league",
  usage: "ACTION DIR",
  describe: "Rate all your versions on one scale: add, play, show, retire, extract",
  flags: { ...LEAGUE_PLAY_FLAGS, ...SERVE_FLAGS, ...LEAGUE_SHOW_FLAGS, ...RETIRE_FLAGS, ...LEAGUE_ADD_FLAGS },
  playsGames: true,
  examples: [
    ["league add mine ./bot.ts greedy", "Freeze two versions; the first add takes the game's flags"],
    ["league play mine", "Play until the top is settled"],
    ["league show mine --anchor greedy", "The ratings"],
    ["league retire mine v1", "No more games for v1"],
    ["league extract mine v1 old", "Write its code into the folder old"],
    ["compare ./bot.ts league:mine@v1", "A frozen version as an entrant"],
  ],
  async run(call) {
    const [asked = "", folder, ...words] = call.words;
    const action = ACTIONS.find((known) => known === asked);
    if (!action)
      throw new InputError(`league needs an action${didYouMean(asked, [...ACTIONS]) ?? `: ${ACTIONS.join(", ")}`}`);
    if (folder === undefined) throw new InputError(`something is missing; the command is: turneu league ${action} DIR`);
    const actions = await import("./league-actions.ts");
    return actions[action](folder, { ...call, words });
  },
} satisfies Command;
