import { InputError, isInputError } from "../../../games/input-error.ts";
import { type Fault, ranOutOfMoves } from "../../core/fault.ts";
import type { Entrant, Plan } from "../../core/plan.ts";
import { using } from "../../execution/executor.ts";
import { playAll } from "../../execution/trial.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { tryEntrants } from "../../session/make-plan.ts";
import { firstBoards, planOf, type Session } from "../../session/session.ts";

/** A bot that only sometimes fails gets this many boards to finish one. One that hangs is waited for less often. */
const TRIAL_BOARDS = 30;
const TRIAL_TIMEOUTS = 3;
const LINES_QUOTED = 6;
const FROZEN_HINT =
  "\nIt was tried from its frozen copy. If it needs files that it does not name, add them with --with FILE";

/** Plays the plan's only entrant against itself. Returns its last fault if it cannot get through any of a few boards. */
function faultOnEveryBoard(plan: Plan, session: Session): Promise<Fault | undefined> {
  const { game } = session;
  const boards = firstBoards(session);
  const games = [new Array<number>(game.players).fill(0)];
  return using(threadDriver(session, 1), async (driver) => {
    let fault: Fault | undefined;
    for (const [boardsBefore, board] of boards.slice(0, Math.min(TRIAL_BOARDS, boards.length)).entries()) {
      [{ fault }] = await playAll(driver, game, { plan, games, boards: [board], boardsBefore });
      // Against itself, many a sound bot never gets to the end.
      if (!fault || ranOutOfMoves(fault)) return undefined;
      if (fault.reason === "timeout" && boardsBefore + 1 >= TRIAL_TIMEOUTS) break;
    }
    return fault;
  });
}

/** Tries a frozen copy, so that whatever it lacks shows when it is added. */
export async function refuseUnplayable(frozen: Entrant, session: Session): Promise<void> {
  const plan = planOf(session, [frozen]);
  const hint = frozen.source.kind === "built-in" ? "" : FROZEN_HINT;
  await tryEntrants(session, plan).catch((error: unknown) => {
    throw isInputError(error) ? new InputError(error.message + hint) : error;
  });
  const fault = await faultOnEveryBoard(plan, session);
  if (!fault) return;
  const output = fault.output?.trim();
  const said = output ? `\n${output.split("\n").slice(-LINES_QUOTED).join("\n")}` : "";
  throw new InputError(`${frozen.spec} cannot play one game (${fault.reason}): ${fault.detail}${said}${hint}`);
}
