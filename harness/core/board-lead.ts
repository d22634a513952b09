import type { Seats } from "./lineup.ts";
import { reversed } from "./meeting.ts";
import { type Ranking, rankingFor } from "./ranking.ts";
import type { Scoresheet } from "./scoresheet.ts";
import type { Encounter, Seating } from "./seating.ts";

/** How one board went for contestant 0 against contestant 1. */
export interface BoardLead {
  /** The difference between their shares of the points, from -1 to 1. */
  inPoints: number;
  /** The difference in what the ranking counts. It is undefined if that is a mean, and a game was forfeited. */
  lead: number | undefined;
  /** The games that each of the two forfeited. */
  forfeits: [number, number];
}

/**
 * Compares two contestants by what their games on a board were worth to each, whether they played each other or the
 * same opponents. `compare`, the gate and the duels of a tuning all go by this.
 */
export class LeadReader {
  readonly games: Seats[];
  private readonly ranking: Ranking;
  private readonly byWins: Ranking;
  /** The encounters of each of the two, seen from its own side. */
  private readonly sides: Encounter[][];

  constructor(games: Seats[], seating: Seating, ranking: Ranking) {
    this.games = games;
    this.ranking = ranking;
    this.byWins = rankingFor("wins", seating);
    const encounters = seating.encounters(games).flatMap((encounter) => [encounter, reversed(encounter)]);
    this.sides = [0, 1].map((side) => encounters.filter(({ game, seat }) => games[game][seat] === side));
  }

  /** `sheet` holds the games of one board. */
  read(sheet: Scoresheet): BoardLead {
    const forfeits: [number, number] = [0, 0];
    let isFinished = true;
    for (const [game, seats] of this.games.entries()) {
      if (sheet.isFinished(game)) continue;
      isFinished = false;
      for (const [seat, side] of seats.entries()) if (side < 2 && sheet.hasForfeited(game, seat)) forfeits[side]++;
    }
    const inPoints = this.leadBy(this.byWins, sheet);
    if (!this.ranking.isMean) return { inPoints, lead: inPoints, forfeits };
    return { inPoints, lead: isFinished ? this.leadBy(this.ranking, sheet) : undefined, forfeits };
  }

  /** Reads a sheet of several boards, and leaves out a last one that is incomplete. */
  *readAll(sheet: Scoresheet): Generator<BoardLead> {
    const { length } = this.games;
    for (let first = 0; first + length <= sheet.games; first += length) yield this.read(sheet.part(first, length));
  }

  private leadBy({ worth }: Ranking, sheet: Scoresheet): number {
    const [own, other] = this.sides.map((encounters) => {
      let sum = 0;
      for (const encounter of encounters) sum += worth(sheet, encounter);
      return sum / encounters.length;
    });
    return own - other;
  }
}
