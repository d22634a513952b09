import { SEAT_NAMES } from "../../../games/game.ts";
import type { DefaultBoard } from "../../../games/index.ts";
import { isInputError } from "../../../games/input-error.ts";
import { commandLine } from "../../base/shell.ts";
import type { Fault } from "../../core/fault.ts";
import { generatedBoards, type NumberedBoards, openGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { firstMistake, type Mistake } from "../../core/review.ts";
import { smallSeed } from "../../core/seeds.ts";
import { using } from "../../execution/executor.ts";
import { localDriver } from "../../session/choose-driver.ts";
import { makePlan } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { HuntRequest } from "../../session/requests/hunt.ts";
import { parseSpecs, type Spec } from "../../session/spec.ts";
import { optionTexts } from "../../store/load-game.ts";
import { type Failing, Hunter } from "./hunter.ts";

/** An opponent's label begins with this, so that it differs from the bot's even if the two are the same. */
const OPPONENT = "opponent ";
/** Each source of boards has a seed of its own, this far from the last one's. */
const SEED_STEP = 7919;

export interface Finding {
  /** The board's fields also stand at the top of the result. */
  board: Record<string, unknown>;
  seat: (typeof SEAT_NAMES)[number] | null;
  opponent: string | null;
  /** The moves of all players, up to where it went wrong. */
  moves: string[];
  mistake: Mistake | null;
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

/** The game's own choice of boards to search, except where the user has set an option. */
function boardSources({ session, fixedOptions }: HuntRequest): NumberedBoards[] {
  const { game, gamePlan, seed, assets } = session;
  const mixes = (game.definition.huntOptions ?? []).map((options) => ({
    ...gamePlan.options,
    ...options,
    ...fixedOptions,
  }));
  const distinct = [...new Map(mixes.map((options) => [JSON.stringify(options), options])).values()];
  const sources = distinct.flatMap((options, index) => {
    try {
      return openGame(
        game.definition,
        optionTexts({ ...gamePlan, options }, assets.folder),
        smallSeed(seed) + SEED_STEP * index,
      );
    } catch (error) {
      // The user's option rules these options out.
      if (isInputError(error)) return [];
      throw error;
    }
  });
  return sources.length > 0 ? sources : [game];
}

function opponentsOf({ session: { game }, bot }: HuntRequest): Spec[] {
  if (game.seating.kind === "solo") return [];
  // A game with no strategies of its own leaves only the bot itself to play against.
  const rivals = game.entrants.length > 0 ? parseSpecs(game.entrants) : [bot];
  return rivals.map((spec) => ({ ...spec, label: OPPONENT + spec.text }));
}

function findingOf({ played, seed }: Failing, { session: { game }, asGiven }: HuntRequest, plan: Plan): Finding {
  const { board, seat, seated, moves, fault } = played;
  const mistake = firstMistake(game, played, seat) ?? null;
  const record = game.boards.record(board);
  const opponent = seated.find((entrant) => entrant !== 0);
  const settings = { ...asGiven.settings, seed: String(seed), board: JSON.stringify(record) };
  return {
    board: record,
    seat: opponent === undefined ? null : SEAT_NAMES[seat],
    opponent: opponent === undefined ? null : plan.entrants[opponent].label.slice(OPPONENT.length),
    moves: mistake ? moves.slice(0, mistake.number - 1) : moves,
    mistake,
    fault: fault?.entrant === 0 ? { reason: fault.reason, detail: fault.detail, output: fault.output } : null,
    command: commandLine("hunt", { entrants: [asGiven.bot], settings }),
  };
}

/** Searches, and then shrinks what it has caught. Each of the two has the time limit, and only the search counts as effort. */
async function searchAndShrink(hunter: Hunter, request: HuntRequest) {
  const { session, onlyBoard, maxBoards, timeLimitMs } = request;
  if (onlyBoard) return { caught: await hunter.try(onlyBoard, session.seed), tried: hunter.tried, isOutOfTime: false };
  const searchDeadline = AbortSignal.timeout(timeLimitMs);
  const found = await hunter.search(boardSources(request), maxBoards, searchDeadline);
  const tried = { ...hunter.tried };
  if (!found) return { caught: undefined, tried, isOutOfTime: searchDeadline.aborted };
  const shrinkDeadline = AbortSignal.timeout(timeLimitMs);
  return { caught: await hunter.shrink(found, shrinkDeadline), tried, isOutOfTime: shrinkDeadline.aborted };
}

export async function hunt(request: HuntRequest): Promise<HuntResult> {
  const { session, bot, onlyBoard } = request;
  const plan = await makePlan(session, [bot, ...opponentsOf(request)]);
  await prepareFor(session, plan, onlyBoard ?? generatedBoards(session.game));
  const { caught, tried, isOutOfTime } = await using(localDriver(session, plan, session.workers), (driver) =>
    searchAndShrink(new Hunter(driver, session, plan), request),
  );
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
