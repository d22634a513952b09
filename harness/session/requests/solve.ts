import { InputError } from "../../../games/input-error.ts";
import { flagOf } from "../../base/settings.ts";
import type { BoardList } from "../../core/batch.ts";
import { boardFields, generatedBoards } from "../../core/open-game.ts";
import { boardFromFlags } from "../choose-boards.ts";
import { SOLVE_FLAGS } from "../command-flags.ts";
import type { Flags, Input } from "../input.ts";
import { openRulesSession, type RulesSession } from "../session.ts";
import type { Workspace } from "../workspace.ts";
import { solverHint } from "./schedule.ts";

export interface SolveRequest {
  session: RulesSession;
  boards: BoardList;
}

function boardsToSolve(
  { game, boardsFile }: RulesSession,
  { texts, ofGame, toStore }: Flags<typeof SOLVE_FLAGS>,
): BoardList {
  const spelledOut = boardFromFlags(texts, ofGame, game);
  if (spelledOut !== undefined && boardsFile) throw new InputError("give one board or --boards-file, not both");
  if (spelledOut !== undefined) return [spelledOut];
  if (boardsFile) return boardsFile.boards;
  const fields = boardFields(game);
  const asksToGenerate = Object.keys(toStore).some((name) => name !== "game" && !fields.includes(name));
  if (!asksToGenerate && !game.boards.isJsonValue) {
    throw new InputError(`give a board with ${fields.map(flagOf).join(" and ")}, or with --boards-file`);
  }
  return generatedBoards(game, game.deckSize() ?? 1);
}

export async function readSolveRequest(input: Input, workspace: Workspace): Promise<SolveRequest> {
  const { session, flags } = await openRulesSession(SOLVE_FLAGS, input, workspace);
  const { game } = session;
  if (!game.hasSolver) {
    throw new InputError(`${game.name} has no solver${solverHint(game) ?? "; compare its strategies with turneu run"}`);
  }
  return { session, boards: boardsToSolve(session, flags) };
}
