// Finds a small board on which two bots first choose differently.

import type { SettingTexts } from "../../base/settings.ts";
import { commandLine } from "../../base/shell.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Entrant, Plan } from "../../core/plan.ts";
import { using } from "../../execution/executor.ts";
import { localDriver } from "../../session/choose-driver.ts";
import { loadPlan } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { HuntRequest } from "../../session/requests/hunt.ts";
import { planOf, type RulesSession, withMaxTimeouts } from "../../session/session.ts";
import type { Spec } from "../../session/spec.ts";
import type { Difference } from "../../store/bench-file.ts";
import { asOpponent, boardSources, opponentsOf } from "./boards-and-opponents.ts";
import { DifferenceHunter } from "./difference-hunter.ts";
import type { HuntLimits } from "./hunter.ts";

export type DifferenceResult = {
  bot: string;
  against: string;
  boards_tried: number;
  games_tried: number;
  /** In this many games both faulted at the same move, so that the rest could not be compared. */
  shared_faults: number;
  /** This is false for a game without a solver, where moves have no costs. */
  judged_moves: boolean;
  /** Whether the time limit cut the search, or the shrinking, short. */
  out_of_time: boolean;
} & ({ found: false } | ({ found: true; command: string } & Difference));

/** The plan lists the two bots and then their opponents. If the game has no strategies, `other` is the opponent too. */
async function planFor(session: RulesSession, bot: Entrant, other: Entrant): Promise<Plan> {
  const entrants = [bot, other];
  const specs = opponentsOf(session, []);
  if (specs.length > 0) entrants.push(...(await loadPlan(session, specs)).entrants);
  else if (session.game.seating.kind !== "solo") entrants.push(asOpponent(other));
  // The bot's first timeout must not end the trial, since the other has yet to play that game.
  return planOf(withMaxTimeouts(session, 2), entrants);
}

/**
 * Finds a difference between two loaded entrants, in a game that has been prepared. It prefers one that costs `bot`
 * more.
 * The search leaves the game's `fixedOptions` as they are.
 */
export async function findDifference(
  session: RulesSession,
  bot: Entrant,
  other: Entrant,
  limits: HuntLimits,
  fixedOptions: SettingTexts = {},
): Promise<Difference | undefined> {
  const plan = await planFor(session, bot, other);
  const { caught } = await using(localDriver(session, plan, session.workers), (driver) =>
    new DifferenceHunter(driver, session, plan).searchAndShrink(boardSources(session, fixedOptions), limits),
  );
  return caught?.difference;
}

/** Two versions of a bot often have one label. Their specs then tell them apart, unless those are the same too. */
function namesOf(bot: Entrant, other: Entrant, specs: Spec[]): [string, string] {
  if (bot.label !== other.label) return [bot.label, other.label];
  if (specs[0].text !== specs[1].text) return [specs[0].text, specs[1].text];
  return [bot.label, `${other.label} (the other)`];
}

export async function huntDifference(request: HuntRequest, against: Spec): Promise<DifferenceResult> {
  const { session, onlyBoard, asGiven } = request;
  const specs = [request.bot, against];
  const [bot, other] = (await loadPlan(session, specs)).entrants;
  const plan = await planFor(session, bot, other);
  await prepareFor(session, plan, onlyBoard ?? generatedBoards(session.game));
  const outcome = await using(localDriver(session, plan, session.workers), async (driver) => {
    const hunter = new DifferenceHunter(driver, session, plan);
    const hunted = onlyBoard
      ? await hunter.playOnly(onlyBoard)
      : await hunter.searchAndShrink(boardSources(session, request.fixedOptions), request);
    return { ...hunted, sharedFaults: hunter.sharedFaults };
  });
  const names = namesOf(bot, other, specs);
  const summary = {
    bot: names[0],
    against: names[1],
    boards_tried: outcome.tried.boards,
    games_tried: outcome.tried.games,
    shared_faults: outcome.sharedFaults,
    judged_moves: session.game.hasSolver,
    out_of_time: outcome.isOutOfTime,
  };
  if (!outcome.caught) return { found: false, ...summary };
  const { difference, seed } = outcome.caught;
  const settings = { ...asGiven.settings, seed: String(seed), board: JSON.stringify(difference.board) };
  const command = commandLine("hunt", { entrants: [asGiven.bot], settings });
  return { found: true, ...summary, ...difference, command };
}
