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
  /** The games that each of the two forfeited, and then those in which another's forfeit left nothing to compare. */
  forfeits: [number, number, number];
}

const OTHERS = 2;
const sideOf = (contestant: number) => Math.min(contestant, OTHERS);

/**
 * Compares two contestants by what their games on a board were worth to each, whether they played each other or the
 * same opponents. `compare`, the gate and the duels of a tuning all go by this.
 */
export class LeadReader {
  readonly games: Seats[];
  private readonly ranking: Ranking;
  private readonly byWins: Ranking;
  /** The encounters of each of the two, and then of all the others, each seen from its own side. */
  private readonly sides: Encounter[][];

  constructor(games: Seats[], seating: Seating, ranking: Ranking) {
    this.games = games;
    this.ranking = ranking;
    this.byWins = rankingFor("wins", seating);
    const encounters = seating.encounters(games).flatMap((encounter) => [encounter, reversed(encounter)]);
    this.sides = [0, 1, OTHERS].map((side) =>
      encounters.filter(({ game, seat }) => sideOf(games[game][seat]) === side),
    );
  }

  /** `sheet` holds the games of one board. */
  read(sheet: Scoresheet): BoardLead {
    const forfeits: BoardLead["forfeits"] = [0, 0, 0];
    for (const [game, seats] of this.games.entries()) {
      const forfeiters = seats.filter((_, seat) => sheet.hasForfeited(game, seat)).map(sideOf);
      for (const side of forfeiters) if (side !== OTHERS) forfeits[side]++;
      const haveMetAnyway = seats.includes(0) && seats.includes(1) && sheet.isScored(game);
      if (forfeiters.includes(OTHERS) && !haveMetAnyway) forfeits[OTHERS]++;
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
    // The others' results count towards the extremes, as they do in the leaderboard.
    const all = new Array<number>(this.sides.length * WORTH.fields).fill(0);
    const extremes = noExtremes();
    for (const [side, encounters] of this.sides.entries()) {
      for (const encounter of encounters) addWorth(all, side, worth(sheet, encounter), extremes);
    }
    return { worth: differenceOf(all), extremes };
  }
}
