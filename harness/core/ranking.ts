import type { RankBy } from "../../games/game.ts";
import type { GameFacts } from "./open-game.ts";
import type { Scoresheet } from "./scoresheet.ts";
import type { Encounter, Seating } from "./seating.ts";
import { FORFEITED, WON_BY_FORFEIT } from "./worth.ts";

/** What counts in a run, a league or a tuning. */
export interface Ranking {
  by: RankBy;
  /** Whether a mean in the game's own unit counts, and not games won. */
  isMean: boolean;
  /** Whether that mean is of a seat's own figure, which needs no rival. */
  isOwn: boolean;
  /** What an encounter was worth to its first seat. More is better. A mean may be FORFEITED or WON_BY_FORFEIT. */
  worth(sheet: Scoresheet, encounter: Encounter): number;
}

function marginWorth(sheet: Scoresheet, encounter: Encounter): number {
  if (sheet.haveBothFinished(encounter)) return sheet.adjustedMargin(encounter);
  return [FORFEITED, 0, WON_BY_FORFEIT][sheet.halfPoints(encounter) ?? 1];
}

function ownWorth(figure: (sheet: Scoresheet, game: number, seat: number) => number): Ranking["worth"] {
  return (sheet, { game, seat }) => {
    if (sheet.hasFinished(game, seat)) return figure(sheet, game, seat);
    return sheet.hasForfeited(game, seat) ? FORFEITED : WON_BY_FORFEIT;
  };
}

const WORTH_BY_RANKING: Record<RankBy, Ranking["worth"]> = {
  wins: (sheet, encounter) => (sheet.halfPoints(encounter) ?? 1) / 2,
  margin: marginWorth,
  score: ownWorth((sheet, game, seat) => sheet.gain(game, seat) - sheet.luck(game, seat)),
  regret: ownWorth((sheet, game, seat) => -sheet.regret(game, seat)),
  relative: (sheet, { game }) => sheet.relativeScore(game),
};

export function rankingFor(by: RankBy, seating: Seating): Ranking {
  // Someone who plays alone has no opponent to lead, so its own score is all that a game can be worth to it.
  const figure = by === "margin" && seating.kind === "solo" ? "score" : by;
  return {
    by,
    isMean: by !== "wins",
    isOwn: figure !== "wins" && figure !== "margin",
    worth: WORTH_BY_RANKING[figure],
  };
}

/** What counts unless the user says otherwise. */
export function usualRankBy({ measure, seating }: GameFacts): RankBy {
  return measure.rankBy ?? (seating.kind === "solo" ? "score" : "wins");
}

/** What a sentence calls the figure that counts. */
export const figureName = (by: RankBy) => (by === "relative" ? "relative score" : by);
