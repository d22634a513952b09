import type { SEAT_NAMES } from "../../../games/game.ts";
import type { DefaultBoard } from "../../../games/index.ts";
import { commandLine } from "../../base/shell.ts";
import type { Fault } from "../../core/fault.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { firstMistake, type Mistake } from "../../core/review.ts";
import { using } from "../../execution/executor.ts";
import { localDriver } from "../../session/choose-driver.ts";
import { makePlan } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { HuntRequest } from "../../session/requests/hunt.ts";
import { boardSources, opponentsOf, seatAndOpponentOf } from "./boards-and-opponents.ts";
import type { Caught } from "./hunter.ts";
import { MistakeHunter } from "./mistake-hunter.ts";

export interface Finding {
  /** The board's fields also stand at the top of the result. */
  board: Record<string, unknown>;
  seat: (typeof SEAT_NAMES)[number] | null;
  opponent: string | null;
  /** The moves of all players, up to where it went wrong. */
  moves: string[];
  mistake: Mistake | null;
  /** The unit of the mistake's regret. */
  cost_unit: string;
  fault: Pick<Fault, "reason" | "detail" | "output"> | null;
  /** This command plays the board again. */
  command: string;
}

export type HuntResult = {
  bot: string;
  boards_tried: number;
  games_tried: number;
  /** This is false for a game without a solver, where only faults can be found. */
  judged_moves: boolean;
  /** Whether the time limit cut the search, or the shrinking, short. */
  out_of_time: boolean;
} & ({ found: false } | ({ found: true } & Partial<DefaultBoard> & Finding));

function findingOf({ played, seed }: Caught, { session: { game }, asGiven }: HuntRequest, plan: Plan): Finding {
  const { board, seat, moves, fault } = played;
  const mistake = firstMistake(game, played, seat) ?? null;
  const record = game.boards.record(board);
  const settings = { ...asGiven.settings, seed: String(seed), board: JSON.stringify(record) };
  return {
    board: record,
    ...seatAndOpponentOf(played, plan),
    moves: mistake ? moves.slice(0, mistake.number - 1) : moves,
    mistake,
    cost_unit: game.measure.unit,
    fault: fault?.entrant === 0 ? { reason: fault.reason, detail: fault.detail, output: fault.output } : null,
    command: commandLine("hunt", { entrants: [asGiven.bot], settings }),
  };
}

export async function hunt(request: HuntRequest): Promise<HuntResult> {
  const { session, bot, onlyBoard } = request;
  const plan = await makePlan(session, [bot, ...opponentsOf(session, [bot])]);
  await prepareFor(session, plan, onlyBoard ?? generatedBoards(session.game));
  const { caught, tried, isOutOfTime } = await using(localDriver(session, plan, session.workers), (driver) => {
    const hunter = new MistakeHunter(driver, session, plan);
    if (onlyBoard) return hunter.playOnly(onlyBoard);
    return hunter.searchAndShrink(boardSources(session, request.fixedOptions), request);
  });
  const summary = {
    bot: plan.entrants[0].label,
    boards_tried: tried.boards,
    games_tried: tried.games,
    judged_moves: session.game.hasSolver,
    out_of_time: isOutOfTime,
  };
  if (!caught) return { found: false, ...summary };
  const finding = findingOf(caught, request, plan);
  return { found: true, ...finding.board, ...summary, ...finding };
}
