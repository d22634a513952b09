// The requests for a single game: one that a person plays, and one that a script has two bots play.

import type { BoardRecord } from "../../../games/game.ts";
import { GAMES } from "../../../games/index.ts";
import { InputError, within } from "../../../games/input-error.ts";
import { copyOf } from "../../../games/plain-data.ts";
import { counted } from "../../base/figures.ts";
import type { RulesGame } from "../../core/open-game.ts";
import { drawSeed } from "../../core/seeds.ts";
import { boardFromFlags } from "../choose-boards.ts";
import { PLAY_FLAGS } from "../command-flags.ts";
import { GAME_FLAGS, LIMIT_FLAGS } from "../flags.ts";
import { type Input, peekFlags } from "../input.ts";
import { openRulesSession, type RulesSession } from "../session.ts";
import { parseSpecs, type Spec } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

export interface SingleGameRequest {
  session: RulesSession;
  board: unknown;
  bots: Spec[];
}

export interface PlayRequest extends SingleGameRequest {
  takesSecondSeat: boolean;
  /** Whether the person holds the secret of a code-breaking game, and answers. */
  holdsSecret: boolean;
}

export async function readPlayRequest(opponents: string[], input: Input, workspace: Workspace): Promise<PlayRequest> {
  const { game: name } = peekFlags({ game: GAME_FLAGS.game }, input);
  const defaults = GAMES.find((known) => known.name === name)?.playOptions?.(input);
  const { session, flags } = await openRulesSession(PLAY_FLAGS, { ...defaults, seed: drawSeed(), ...input }, workspace);
  return {
    session,
    board: boardFromFlags(flags.texts, flags.ofGame, session.game) ?? session.game.board(1),
    bots: parseSpecs(opponents),
    takesSecondSeat: flags.values.second,
    holdsSecret: flags.values.computerGuesses,
  };
}

function readBoard(board: unknown, { boards }: RulesGame): unknown {
  if (boards.isJsonValue) return copyOf(board);
  if (typeof board !== "object" || board === null)
    throw new InputError("board: it must be an object with the fields of boards.csv");
  return within("board", () => boards.read(board as BoardRecord));
}

export async function readSingleGameRequest(
  { bots, board, ...input }: Input,
  workspace: Workspace,
): Promise<SingleGameRequest> {
  const { session } = await openRulesSession({ ...GAME_FLAGS, ...LIMIT_FLAGS }, input, workspace);
  const { game } = session;
  const specs = parseSpecs(bots);
  if (specs.length !== game.players) {
    throw new InputError(`${game.name} takes ${counted(game.players, "bot")}, and bots has ${specs.length}`);
  }
  return { session, bots: specs, board: board === undefined ? game.board(1) : readBoard(board, game) };
}
