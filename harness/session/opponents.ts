import type { RankBy } from "../../games/game.ts";
import type { OpenGame } from "../core/open-game.ts";
import { parseSpecs, type Spec } from "./spec.ts";

/**
 * Returns the opponents for two bots that are compared, if the user names none. Usually there are none, and the two play
 * each other. That measures only the margin, so where a player's own score counts, they play the game's default entrants.
 */
export function usualOpponents(game: OpenGame, rankBy: RankBy): Spec[] {
  const needsOpponents = rankBy === "score" && game.seating.kind === "pair" && game.kind === "rules";
  return needsOpponents ? parseSpecs(game.entrants) : [];
}
