import { bandOf } from "../statistics/bands.ts";
import type { Seats } from "./lineup.ts";
import { type Meeting, meetingsIn, reversed } from "./meeting.ts";
import type { GameFacts } from "./open-game.ts";
import { type Ranking, rankingFor } from "./ranking.ts";
import type { Scoresheet } from "./scoresheet.ts";
import { ARRANGEMENTS } from "./table-lineups.ts";
import { CLUSTER, type Counting, ENTRANT, pairingIndex, RESULT_KINDS, Tally, tallyShape } from "./tally.ts";
import { addBoardWorth, addWorth, differenceOf, WORTH } from "./worth.ts";

/** The games of one board, ready to be counted. */
export interface PlayedBoard {
  number: number;
  games: Seats[];
  sheet: Scoresheet;
  /** The value of each of the game's traits. A board without them goes into no band. */
  traits: readonly number[];
}

function addCluster(cells: Float64Array, index: number, x: number, n: number): void {
  const at = index * CLUSTER.fields;
  cells[at + CLUSTER.x] += x;
  cells[at + CLUSTER.n] += n;
  cells[at + CLUSTER.xx] += x * x;
  cells[at + CLUSTER.xn] += x * n;
  cells[at + CLUSTER.nn] += n * n;
}

/** Adds whole boards to a tally. The board is the unit, because its games are not independent of each other. */
export class Scorer {
  private readonly tally: Tally;
  private readonly game: GameFacts;
  private readonly ranking: Ranking;
  private readonly isGauntlet: boolean;
  private readonly bandsByTrait: (readonly number[])[];
  /** Each entrant's sums on the board at hand. */
  private readonly sums: Float64Array;
  private readonly worth: Float64Array;
  private readonly margins: Float64Array;
  private readonly adjustedMargins: Float64Array;
  /** How many encounters those margins cover. */
  private readonly marginCounts: Float64Array;
  /** Most boards have the same games as the one before, so what follows from those is kept. */
  private known: { games: Seats[]; meetings: Meeting[]; present: number[] } | undefined;

  constructor(tally: Tally, game: GameFacts, isGauntlet = false) {
    const { entrants } = tally.shape;
    this.tally = tally;
    this.game = game;
    this.ranking = rankingFor(tally.shape.rankBy, game.seating);
    this.isGauntlet = isGauntlet;
    this.worth = new Float64Array(entrants * WORTH.fields);
    this.bandsByTrait = Object.values(game.boards.traits).map(({ bands }) => bands);
    this.sums = new Float64Array(entrants * ENTRANT.fields);
    this.margins = new Float64Array(entrants);
    this.adjustedMargins = new Float64Array(entrants);
    this.marginCounts = new Float64Array(entrants);
  }

  addBoard({ number, games, sheet, traits }: PlayedBoard): void {
    if (this.known?.games !== games) {
      const meetings = meetingsIn(games, this.game.seating, this.isGauntlet);
      this.known = { games, meetings, present: [...new Set(games.flat())] };
    }
    const { meetings, present } = this.known;
    for (let game = 0; game < games.length; game++) this.addGame(sheet, game, games[game]);
    for (const meeting of meetings) this.addMeeting(sheet, meeting);
    if (this.ranking.isMean) this.addWorth(sheet, games, meetings);
    if (this.tally.shape.isLeague) for (const meeting of meetings) this.addForLeague(sheet, meeting);

    this.tally.sections.boards[0]++;
    for (const entrant of present) this.closeEntrant(entrant);
    this.addToBands(traits, present);
    this.addProducts(number, present);
    this.sums.fill(0);
  }

  private addGame(sheet: Scoresheet, game: number, seats: Seats): void {
    const { sums } = this;
    const { kind } = this.game.seating;
    for (let seat = 0; seat < seats.length; seat++) {
      const entrant = seats[seat];
      const own = entrant * ENTRANT.fields;
      sums[own + ENTRANT.games]++;
      if (sheet.hasForfeited(game, seat)) sums[own + ENTRANT.forfeits]++;
      if (kind === "table") this.addRank(entrant, sheet.rank(game, seat));
      if (!sheet.hasFinished(game, seat)) continue;
      sums[own + ENTRANT.finished]++;
      sums[own + ENTRANT.score] += sheet.score(game, seat);
      sums[own + ENTRANT.regret] += sheet.regret(game, seat);
      sums[own + ENTRANT.ms] += sheet.ms(game, seat);
      if (kind === "solo") this.addSoloScore(entrant, sheet, game);
    }
  }

  private addRank(entrant: number, rank: number): void {
    const { ranks } = this.tally.sections;
    ranks[2 * entrant] += rank;
    if (rank === 1) ranks[2 * entrant + 1]++;
  }

  private addSoloScore(entrant: number, sheet: Scoresheet, game: number): void {
    const { sections, shape } = this.tally;
    const score = sheet.score(game, 0);
    sections.worst[entrant] = Math.max(sections.worst[entrant], -sheet.gain(game, 0));
    if (score >= 0 && score < shape.scores) sections.scores[entrant * shape.scores + score]++;
  }

  private addMeeting(sheet: Scoresheet, { a, b, encounters }: Meeting): void {
    const { sections, shape } = this.tally;
    let margin = 0;
    let adjusted = 0;
    let finished = 0;
    for (const encounter of encounters) {
      const halfPoints = sheet.halfPoints(encounter);
      if (halfPoints !== undefined) this.addResult(a, b, halfPoints);
      if (!sheet.haveBothFinished(encounter)) continue;
      margin += sheet.margin(encounter);
      adjusted += sheet.adjustedMargin(encounter);
      finished++;
    }
    // A margin from only some seats of a board would measure the seats, and not the players.
    if (finished < encounters.length) return;
    addCluster(sections.pairingMargins, pairingIndex(a, b), margin, finished);
    if (shape.hasLuck) addCluster(sections.adjustedPairingMargins, pairingIndex(a, b), adjusted, finished);
    this.margins[a] += margin;
    this.margins[b] -= margin;
    this.adjustedMargins[a] += adjusted;
    this.adjustedMargins[b] -= adjusted;
    this.marginCounts[a] += finished;
    this.marginCounts[b] += finished;
  }

  private addWorth(sheet: Scoresheet, games: Seats[], meetings: Meeting[]): void {
    const { worth, ranking } = this;
    const { extremes } = this.tally.sections;
    if (this.isGauntlet && this.game.seating.kind !== "solo" && ranking.by !== "regret") {
      this.measureAgainstFirst(
        sheet,
        meetings.filter(({ a }) => a === 0),
      );
    } else if (ranking.isOwn) {
      for (const [game, seats] of games.entries()) {
        for (const [seat, entrant] of seats.entries()) {
          addWorth(worth, entrant, ranking.worth(sheet, { game, seat, rivalGame: game, rivalSeat: seat }), extremes);
        }
      }
    } else {
      for (const { a, b, encounters } of meetings) {
        for (const encounter of encounters) {
          addWorth(worth, a, ranking.worth(sheet, encounter), extremes);
          addWorth(worth, b, ranking.worth(sheet, reversed(encounter)), extremes);
        }
      }
    }
    addBoardWorth(this.tally.sections.worth, worth);
    worth.fill(0);
  }

  /**
   * In a gauntlet the first entrant has other opponents than the rest, so its mean is not on their scale. Each of the rest
   * is therefore worth as much as the first, plus its lead in their games. By margin, the first is worth 0.
   */
  private measureAgainstFirst(sheet: Scoresheet, meetings: Meeting[]): void {
    const { isOwn, worth } = this.ranking;
    const { extremes } = this.tally.sections;
    const first = new Array<number>(WORTH.fields).fill(0);
    const leads = meetings.map(({ encounters }) => {
      const both = new Array<number>(2 * WORTH.fields).fill(0);
      for (const encounter of encounters) {
        addWorth(both, 0, worth(sheet, reversed(encounter)), extremes);
        addWorth(both, 1, isOwn ? worth(sheet, encounter) : 0, extremes);
        addWorth(first, 0, isOwn ? worth(sheet, encounter) : 0, extremes);
      }
      return differenceOf(both);
    });
    const base = first.map((field) => field / first[WORTH.games]);
    this.worth.set(base);
    for (const [i, { b }] of meetings.entries()) {
      const own = base.map((field, at) => (at === WORTH.games ? 1 : field + leads[i][at]));
      this.worth.set(own, b * WORTH.fields);
    }
  }

  private addForLeague(sheet: Scoresheet, { a, b, encounters }: Meeting): void {
    const { tally, ranking } = this;
    let points = 0;
    let results = 0;
    for (const encounter of encounters) {
      const halfPoints = sheet.halfPoints(encounter);
      if (halfPoints === undefined) continue;
      points += halfPoints / 2;
      results++;
    }
    addCluster(tally.sections.pairingPoints, pairingIndex(a, b), points, results);
    if (!ranking.isMean) return;
    const both = new Array<number>(2 * WORTH.fields).fill(0);
    for (const encounter of encounters) {
      addWorth(both, 0, ranking.worth(sheet, encounter), tally.sections.extremes);
      addWorth(both, 1, ranking.worth(sheet, reversed(encounter)), tally.sections.extremes);
    }
    addBoardWorth(tally.between("pairingWorth", a, b), differenceOf(both));
  }

  private addResult(a: number, b: number, halfPoints: number): void {
    const { sums } = this;
    this.tally.sections.pairingResults[pairingIndex(a, b) * RESULT_KINDS + halfPoints]++;
    sums[a * ENTRANT.fields + ENTRANT.halfPoints] += halfPoints;
    sums[b * ENTRANT.fields + ENTRANT.halfPoints] += 2 - halfPoints;
    sums[a * ENTRANT.fields + ENTRANT.results]++;
    sums[b * ENTRANT.fields + ENTRANT.results]++;
  }

  /** Completes an entrant's sums on this board with their products, and adds them to its totals. */
  private closeEntrant(entrant: number): void {
    const { sums } = this;
    const { sections, shape } = this.tally;
    const own = entrant * ENTRANT.fields;
    const halfPoints = sums[own + ENTRANT.halfPoints];
    const results = sums[own + ENTRANT.results];
    const score = sums[own + ENTRANT.score];
    const regret = sums[own + ENTRANT.regret];
    const finished = sums[own + ENTRANT.finished];
    sums[own + ENTRANT.halfPointsSquared] = halfPoints * halfPoints;
    sums[own + ENTRANT.halfPointsByResults] = halfPoints * results;
    sums[own + ENTRANT.resultsSquared] = results * results;
    sums[own + ENTRANT.scoreSquared] = score * score;
    sums[own + ENTRANT.scoreByFinished] = score * finished;
    sums[own + ENTRANT.regretSquared] = regret * regret;
    sums[own + ENTRANT.regretByFinished] = regret * finished;
    sums[own + ENTRANT.finishedSquared] = finished * finished;
    this.addSums(sections.entrants, entrant, entrant);

    const count = this.marginCounts[entrant];
    addCluster(sections.margins, entrant, this.margins[entrant], count);
    if (shape.hasLuck) addCluster(sections.adjustedMargins, entrant, this.adjustedMargins[entrant], count);
    this.margins[entrant] = 0;
    this.adjustedMargins[entrant] = 0;
    this.marginCounts[entrant] = 0;
  }

  private addSums(cells: Float64Array, index: number, entrant: number): void {
    for (let field = 0; field < ENTRANT.fields; field++) {
      cells[index * ENTRANT.fields + field] += this.sums[entrant * ENTRANT.fields + field];
    }
  }

  private addToBands(traits: readonly number[], present: number[]): void {
    const { sections, shape } = this.tally;
    let firstBand = 0;
    for (let trait = 0; trait < traits.length; trait++) {
      const value = traits[trait];
      const band = firstBand + bandOf(value, this.bandsByTrait[trait]);
      firstBand += this.bandsByTrait[trait].length;
      if (Number.isNaN(value)) continue;
      for (const entrant of present) this.addSums(sections.bands, entrant * shape.bands + band, entrant);
      if (!shape.hasEnds) continue;
      sections.ends[2 * band] = Math.max(sections.ends[2 * band], -value);
      sections.ends[2 * band + 1] = Math.max(sections.ends[2 * band + 1], value);
    }
  }

  /** This is in half-points. At tables the number of results varies from board to board, so there it is wins minus losses. */
  private covarianceTermOf(entrant: number): number {
    const own = entrant * ENTRANT.fields;
    const halfPoints = this.sums[own + ENTRANT.halfPoints];
    return this.tally.shape.isAtTables ? halfPoints - this.sums[own + ENTRANT.results] : halfPoints;
  }

  private addProducts(boardNumber: number, present: number[]): void {
    const { sections, shape } = this.tally;
    for (const a of present) {
      const points = this.covarianceTermOf(a);
      for (const b of present) sections.products[a * shape.entrants + b] += points * this.covarianceTermOf(b);
      if (sections.arrangements.length > 0)
        sections.arrangements[a * ARRANGEMENTS + ((boardNumber - 1) % ARRANGEMENTS)] += points;
    }
  }
}

/** The values of a board's traits, in the order in which the game lists them. */
export function traitsOf({ boards }: GameFacts, board: unknown): number[] {
  return Object.values(boards.traits).map(({ of }) => of(board));
}

/** Tallies one board among only those entrants who played on it. They are listed in ascending order. */
export function tallyOfBoard(
  game: GameFacts,
  board: PlayedBoard,
  counting: Counting,
  isGauntlet = false,
): { entrants: number[]; tally: Tally } {
  const entrants = [...new Set(board.games.flat())].sort((a, b) => a - b);
  const games = board.games.map((seats) => seats.map((entrant) => entrants.indexOf(entrant)));
  const tally = new Tally(tallyShape(entrants.length, game, counting));
  new Scorer(tally, game, isGauntlet).addBoard({ ...board, games });
  return { entrants, tally };
}
