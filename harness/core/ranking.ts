import type { RankBy } from "../../games/game.ts";
import type { Scoresheet } from "./scoresheet.ts";
import type { Encounter, Seating } from "./seating.ts";

/** What counts in a run, a league or a tuning. */
export interface Ranking {
  by: RankBy;
  /** Whether a mean in the game's own unit counts, and not games won. */
  isMean: boolean;
  /** What an encounter was worth to its first seat. More is better. */
  worth(sheet: Scoresheet, encounter: Encounter): number;
}

const WORTH: Record<RankBy, Ranking["worth"]> = {
  wins: (sheet, encounter) => (sheet.halfPoints(encounter) ?? 1) / 2,
  margin: (sheet, encounter) => sheet.adjustedMargin(encounter),
  score: (sheet, { game, seat }) => sheet.gain(game, seat) - sheet.luck(game, seat),
  regret: (sheet, { game, seat }) => -sheet.regret(game, seat),
};

export function rankingFor(by: RankBy, seating: Seating): Ranking {
  // Someone who plays alone has no opponent to lead, so its own score is all that a game can be worth to it.
  const worth = by === "margin" && seating.kind === "solo" ? WORTH.score : WORTH[by];
  return { by, isMean: by !== "wins", worth };
}
