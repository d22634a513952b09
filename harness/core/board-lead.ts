import type { Seats } from "./lineup.ts";
import { reversed } from "./meeting.ts";
import { type Ranking, rankingFor } from "./ranking.ts";
import type { Scoresheet } from "./scoresheet.ts";
import type { Encounter, Seating } from "./seating.ts";
import { addWorth, differenceOf, noExtremes, WORTH } from "./worth.ts";

/** How one board went for contestant 0 against contestant 1. */
export interface BoardLead {
  /** The difference between their shares of the points, from -1 to 1. */
  inPoints: number;
  /** The difference in what the ranking counts, in the fields of `WORTH`, and the range of the results behind it. */
  worth: number[];
  extremes: number[];
  /** The games that each of the two forfeited, and then those that another's forfeit left without scores. */
  forfeits: [number, number, number];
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
    const forfeits: BoardLead["forfeits"] = [0, 0, 0];
    for (const [game, seats] of this.games.entries()) {
      for (const [seat, side] of seats.entries()) {
        if (sheet.hasForfeited(game, seat) && (side < 2 || !sheet.isScored(game))) forfeits[Math.min(side, 2)]++;
      }
    }
    const byWins = this.leadBy(this.byWins, sheet);
    const { worth, extremes } = this.ranking.isMean ? this.leadBy(this.ranking, sheet) : byWins;
    return { inPoints: byWins.worth[WORTH.sum], worth, extremes, forfeits };
  }

  /** Reads a sheet of several boards, and leaves out a last one that is incomplete. */
  *readAll(sheet: Scoresheet): Generator<BoardLead> {
    const { length } = this.games;
    for (let first = 0; first + length <= sheet.games; first += length) yield this.read(sheet.part(first, length));
  }

  private leadBy({ worth }: Ranking, sheet: Scoresheet): Pick<BoardLead, "worth" | "extremes"> {
    const both = new Array<number>(2 * WORTH.fields).fill(0);
    const extremes = noExtremes();
    for (const [side, encounters] of this.sides.entries()) {
      for (const encounter of encounters) addWorth(both, side, worth(sheet, encounter), extremes);
    }
    return { worth: differenceOf(both), extremes };
  }
}
