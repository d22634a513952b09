// The boards and the opponents that a hunt tries.

import { SEAT_NAMES } from "../../../games/game.ts";
import { isInputError } from "../../../games/input-error.ts";
import type { SettingTexts } from "../../base/settings.ts";
import { type NumberedBoards, openGame } from "../../core/open-game.ts";
import type { Entrant, Plan } from "../../core/plan.ts";
import type { PlayedGame } from "../../execution/trial.ts";
import type { RulesSession } from "../../session/session.ts";
import { parseSpecs, type Spec } from "../../session/spec.ts";
import { optionTexts } from "../../store/load-game.ts";
import { laterSeed } from "./later-seed.ts";

/** An opponent's label begins with this, so that it differs from the bot's even if the two are the same. */
const OPPONENT = "opponent ";
/** Each source of boards has a seed of its own, this far from the last one's. */
const SEED_STEP = 7919;

/** Opens one source of boards for each of the game's `huntOptions`. An option that the user has set stays as it is. */
export function boardSources(session: RulesSession, fixedOptions: SettingTexts): NumberedBoards[] {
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
        laterSeed(seed, SEED_STEP * index),
      );
    } catch (error) {
      // The user's option rules these options out.
      if (isInputError(error)) return [];
      throw error;
    }
  });
  return sources.length > 0 ? sources : [game];
}

/** The opponents are the game's own strategies. If it has none, the bot must play against the `standIns`. */
export function opponentsOf({ game }: RulesSession, standIns: Spec[]): Spec[] {
  if (game.seating.kind === "solo") return [];
  const rivals = game.entrants.length > 0 ? parseSpecs(game.entrants) : standIns;
  return rivals.map((spec) => ({ ...spec, label: OPPONENT + spec.text }));
}

export const asOpponent = (entrant: Entrant): Entrant => ({ ...entrant, label: OPPONENT + entrant.label });

/** Says in which seat and against whom the plan's first entrant has played. Both are null in a one-player game. */
export function seatAndOpponentOf({ seat, seated }: PlayedGame, plan: Plan) {
  const opponent = seated.find((entrant) => entrant !== 0);
  if (opponent === undefined) return { seat: null, opponent: null };
  return { seat: SEAT_NAMES[seat], opponent: plan.entrants[opponent].label.slice(OPPONENT.length) };
}
