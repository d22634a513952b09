import type { GameFacts } from "../core/open-game.ts";
import type { Ranking } from "../core/ranking.ts";
import { labelsOf, rankingOf, type Tournament } from "../core/tournament.ts";

/** Who is being ranked, at which game, and by what. With a tally, this is all that the tables need. */
export interface Field {
  labels: string[];
  game: GameFacts;
  ranking: Ranking;
}

export function fieldOf(tournament: Tournament): Field {
  return { labels: labelsOf(tournament.plan), game: tournament.game, ranking: rankingOf(tournament) };
}
