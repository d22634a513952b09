import type { LeagueTallies } from "../../core/league-tallies.ts";
import type { GameFacts } from "../../core/open-game.ts";
import type { Ranking } from "../../core/ranking.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import { rateByOwnMeans } from "./rate-own-means.ts";
import { rateByLeads, rateByWins } from "./rate-pairings.ts";

/** How a league turns its matches into ratings, which estimate a round robin among the versions in play. */
export interface RatingModel {
  /** Wins and leads are measured from the mean of all. A version's own mean needs no such zero. */
  kind: "wins" | "leads" | "own-means";
  rate(tallies: LeagueTallies, inPlay: number[]): LeagueRatings;
}

const RATERS = { wins: rateByWins, leads: rateByLeads, "own-means": rateByOwnMeans };

export function ratingModel(game: GameFacts, { isMean, isOwn }: Ranking): RatingModel {
  let kind: RatingModel["kind"] = "wins";
  if (isMean) kind = isOwn && game.seating.kind !== "solo" ? "own-means" : "leads";
  return { kind, rate: (tallies, inPlay) => RATERS[kind](tallies, inPlay, game) };
}
