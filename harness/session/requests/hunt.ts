import { InputError, within } from "../../../games/input-error.ts";
import type { SettingTexts } from "../../base/settings.ts";
import { readBoardText } from "../choose-boards.ts";
import { HUNT_FLAGS } from "../command-flags.ts";
import { type Input, without } from "../input.ts";
import { drawSeedIfGuessable, openRulesSession, type RulesSession, withMaxTimeouts } from "../session.ts";
import { hasUsersCode, parseSpecs, type Spec, textsOfEntrants } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

const SEARCH_FLAGS = ["boards", "timeLimit", "board"];

export interface HuntRequest {
  session: RulesSession;
  bot: Spec;
  /** If this is given, the hunt is for a move in which the two differ. */
  against?: Spec;
  maxBoards: number;
  timeLimitMs: number;
  /** If the user gave a board, this list holds it, and no other is played. */
  onlyBoard: [unknown] | undefined;
  /** The game's options that the user has set, which the search leaves as they are. */
  fixedOptions: SettingTexts;
  /** The bot and the flags for the command that plays a finding again. */
  asGiven: { bot: string; settings: SettingTexts };
}

function readOther(against: unknown): Spec {
  const specs = within("--against", () => parseSpecs([against]));
  if (specs.length > 1) throw new InputError("--against takes one bot, not a sweep");
  return specs[0];
}

export async function readHuntRequest({ bot, against, ...input }: Input, workspace: Workspace): Promise<HuntRequest> {
  const { session, flags } = await openRulesSession(HUNT_FLAGS, input, workspace);
  const { game } = session;
  const { boards, timeLimit, board } = flags.values;
  const specs = parseSpecs([bot]);
  if (specs.length > 1) throw new InputError("hunt takes one bot, not a sweep");
  // The command for a finding names its board, so it needs none of the flags that search for one.
  const ofSearch = Object.keys(flags.toStore).filter((name) =>
    Object.hasOwn(flags.ofGame, name) ? game.options[name].generatorOnly : SEARCH_FLAGS.includes(name),
  );
  const other = against === undefined ? undefined : readOther(against);
  if (hasUsersCode(other ? [...specs, other] : specs)) drawSeedIfGuessable({ session, flags });
  const settings = without(flags.toStore, ofSearch);
  if (other) settings.against = textsOfEntrants([against])[0];
  return {
    session: withMaxTimeouts(session, 1),
    bot: specs[0],
    against: other,
    maxBoards: boards,
    timeLimitMs: timeLimit,
    onlyBoard: board === undefined ? undefined : [await readBoardText(board, game)],
    fixedOptions: flags.ofGame,
    asGiven: { bot: textsOfEntrants([bot])[0], settings },
  };
}
