import type { RankBy } from "../../games/game.ts";
import type { OpenGame } from "../core/open-game.ts";
import { parseSpecs, type Spec } from "./spec.ts";

/**
 * Whom two bots play when they are compared and the user names nobody. Mostly they play each other. But that measures
 * only the margin, so where a player's own score counts they play the game's default entrants.
 */
export function usualOpponents(game: OpenGame, rankBy: RankBy): Spec[] {
  const needsOpponents = rankBy === "score" && game.seating.kind === "pair" && game.kind === "rules";
  return needsOpponents ? parseSpecs(game.entrants) : [];
}
