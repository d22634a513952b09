import type { GameParts, Trait } from "../../games/game.ts";
import { bandOf } from "../statistics/bands.ts";
import type { Lineup } from "./batch.ts";
import { seatingsOn } from "./batch.ts";
import type { Sink } from "./game-record.ts";
import { type GameRecord, hasForfeited } from "./game-record.ts";
import { ITEM, itemSize, Meeting, writeItem } from "./meeting.ts";
import type { Pair } from "./table.ts";
import { comparePlaces, meetingsAtTables } from "./table.ts";
import { ROUNDS } from "./table-schedule.ts";
import { CLUSTER, ENTRANT, PAIRING, pairingIndex, SPREAD, type Tally } from "./tally.ts";

function addCluster(cells: Float64Array, at: number, x: number, n: number): void {
  cells[at + CLUSTER.x] += x;
  cells[at + CLUSTER.n] += n;
  cells[at + CLUSTER.xx] += x * x;
  cells[at + CLUSTER.xn] += x * n;
  cells[at + CLUSTER.nn] += n * n;
}

/** Adds whole boards to a tally. A board is the unit, because its games are not independent of each other. */
export class Scorer implements Sink {
  private readonly tally: Tally;
  private readonly lineup: Lineup;
  private readonly game: GameParts;
  private readonly meeting: Meeting;
  /** This board's sums for each entrant. */
  private readonly sums: Float64Array;
  private readonly margins: Float64Array;
  private readonly adjusted: Float64Array;
  private readonly finished: Float64Array;
  private readonly itemSize: number;
  private readonly present: number[];
  private readonly traits: Trait<unknown>[];
  /** Each game's figures, and how many games they hold. */
  private readonly items: Float64Array;
  private readonly count: Int32Array;

  constructor(
    {
      tally,
      items = new Float64Array(),
      counts = new Int32Array(1),
    }: { tally: Tally; items?: Float64Array; counts?: Int32Array },
    lineup: Lineup,
    game: GameParts,
  ) {
    const { entrants } = tally.shape;
    this.tally = tally;
    this.items = items;
    this.count = counts;
    this.lineup = lineup;
    this.game = game;
    this.meeting = new Meeting(lineup.seatings[0].length, game.measure.best);
    this.sums = new Float64Array(entrants * ENTRANT.fields);
    this.margins = new Float64Array(entrants);
    this.adjusted = new Float64Array(entrants);
    this.itemSize = itemSize(lineup.seatings[0].length);
    this.finished = new Float64Array(entrants);
    this.traits = Object.values(game.boards.traits);
    this.present = [...new Set(seatingsOn(lineup, 1).flat())];
  }

  addGame({ seats, forfeits }: GameRecord): void {
    const { moves, perfectMoves, replays } = this.tally.sections;
    writeItem(this.items, this.count[0]++ * this.itemSize, forfeits, seats);
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];

      replays[seat.contestant] += seat.replays;
      if (forfeits !== 0) continue;
      moves[seat.contestant] += seat.moves;
      perfectMoves[seat.contestant] += seat.perfectMoves;
    }
  }

  /** A board that another batch began is left to whoever has all its games. */
  endBoard({ board, boardNumber }: GameRecord): void {
    const first = this.count[0] - this.lineup.seatings.length;
    if (first >= 0) this.addBoard(board, this.items, first * this.itemSize, boardNumber);
  }

  /** The figures of the board's games begin at `first` in `items`. */
  addBoard(board: unknown, items: Float64Array, first: number, number = 1): void {
    const { meetings } = this.lineup;
    const seatings = seatingsOn(this.lineup, number);
    for (let game = 0; game < seatings.length; game++)
      this.addFigures(seatings[game], items, first + game * this.itemSize);
    for (const games of meetings) {
      this.meeting.read(items, first + games[0] * this.itemSize, first + games[1] * this.itemSize);
      this.addMeeting(seatings[games[0]][0], seatings[games[1]][0]);
    }
    if (this.tally.shape.hasTables) this.addTables(seatings, items, first);
    this.closeBoard(board, number);
  }

  private addTables(seatings: number[][], items: Float64Array, first: number): void {
    const { comparesBy } = this.lineup;
    const { pairings, ranks } = this.tally.sections;
    const playsOn = this.game.rules.playsOnAfterFault === true;
    for (const meeting of meetingsAtTables(seatings, items, first, playsOn, ranks)) {
      for (const result of meeting.results) this.addResult(meeting.a, meeting.b, result);
      this.addMargins(meeting.a, meeting.b, meeting);
    }
    if (!comparesBy || seatings.length < 2 * seatings[0].length) return;
    const pair = comparePlaces(items, first, seatings[0].length, comparesBy, playsOn);
    pairings[PAIRING.pairScores + pair.pairScore]++;
    this.addDifference(pair);
  }

  private addFigures(seating: number[], items: Float64Array, at: number): void {
    const { sums } = this;
    const forfeits = items[at + ITEM.forfeits];
    for (let seat = 0; seat < seating.length; seat++) {
      const entrant = seating[seat];
      const own = entrant * ENTRANT.fields;
      sums[own + ENTRANT.games]++;
      if (hasForfeited(forfeits, seat)) sums[own + ENTRANT.forfeits]++;
      if (forfeits !== 0) continue;
      const score = items[at + ITEM.score + seat * ITEM.perSeat];
      sums[own + ENTRANT.finished]++;
      sums[own + ENTRANT.score] += score;
      sums[own + ENTRANT.regret] += items[at + ITEM.regret + seat * ITEM.perSeat];
      sums[own + ENTRANT.ms] += items[at + ITEM.ms + seat * ITEM.perSeat];
      if (seating.length === 1) this.addSoloScore(entrant, score);
    }
  }

  private addSoloScore(entrant: number, score: number): void {
    const { sections, shape } = this.tally;
    sections.worst[entrant] = Math.max(sections.worst[entrant], this.game.measure.best === "lowest" ? score : -score);
    if (score >= 0 && score < shape.scores) sections.scores[entrant * shape.scores + score]++;
  }

  private addMeeting(a: number, b: number): void {
    const { meeting } = this;
    for (let i = 0; i < meeting.results.length; i++) this.addResult(a, b, meeting.results[i]);
    this.tally.sections.pairings[pairingIndex(a, b) * PAIRING.fields + PAIRING.pairScores + meeting.pairScore]++;
    this.addMargins(a, b, meeting);
    this.addDifference(meeting);
  }

  private addResult(a: number, b: number, halfPoints: number): void {
    const { sums } = this;
    this.tally.sections.pairings[pairingIndex(a, b) * PAIRING.fields + halfPoints]++;
    sums[a * ENTRANT.fields + ENTRANT.halfPoints] += halfPoints;
    sums[b * ENTRANT.fields + ENTRANT.halfPoints] += 2 - halfPoints;
    sums[a * ENTRANT.fields + ENTRANT.results]++;
    sums[b * ENTRANT.fields + ENTRANT.results]++;
  }

  /** Once for each pairing on a board. */
  private addMargins(
    a: number,
    b: number,
    { margin, adjusted, finished }: Pick<Meeting, "margin" | "adjusted" | "finished">,
  ): void {
    const { pairings, adjustedPairings } = this.tally.sections;
    const index = pairingIndex(a, b);
    addCluster(pairings, index * PAIRING.fields + PAIRING.margin, margin, finished);
    if (adjustedPairings.length > 0) addCluster(adjustedPairings, index * CLUSTER.fields, adjusted, finished);
    this.margins[a] += margin;
    this.margins[b] -= margin;
    this.adjusted[a] += adjusted;
    this.adjusted[b] -= adjusted;
    this.finished[a] += finished;
    this.finished[b] += finished;
  }

  private addDifference({ isWhole, adjusted }: Pair): void {
    const { differences, largest } = this.tally.sections;
    if (!isWhole) return;
    differences[0]++;
    differences[1] += adjusted;
    differences[2] += adjusted ** 2;
    largest[0] = Math.max(largest[0], Math.abs(adjusted));
  }

  private addSums(cells: Float64Array, stride: number, offset: number): void {
    for (const entrant of this.present) {
      const to = (entrant * stride + offset) * ENTRANT.fields;
      for (let field = 0; field < ENTRANT.fields; field++)
        cells[to + field] += this.sums[entrant * ENTRANT.fields + field];
    }
  }

  private addSpreads(offset: number): void {
    const { sums } = this;
    const { sections, shape } = this.tally;
    const { spreads } = sections;
    for (const entrant of this.present) {
      const own = entrant * ENTRANT.fields;
      const to = (entrant * (1 + shape.bands) + offset) * SPREAD.fields;
      const points = sums[own + ENTRANT.halfPoints];
      const results = sums[own + ENTRANT.results];
      const finished = sums[own + ENTRANT.finished];
      spreads[to + SPREAD.points] += points * points;
      spreads[to + SPREAD.pointsResults] += points * results;
      spreads[to + SPREAD.results] += results * results;
      spreads[to + SPREAD.score] += sums[own + ENTRANT.score] ** 2;
      spreads[to + SPREAD.scoreFinished] += sums[own + ENTRANT.score] * finished;
      spreads[to + SPREAD.regret] += sums[own + ENTRANT.regret] ** 2;
      spreads[to + SPREAD.regretFinished] += sums[own + ENTRANT.regret] * finished;
      spreads[to + SPREAD.finished] += finished * finished;
    }
  }

  private pointsOf(entrant: number): number {
    const { sums } = this;
    const own = entrant * ENTRANT.fields;
    return sums[own + ENTRANT.halfPoints] - (this.tally.shape.hasTables ? sums[own + ENTRANT.results] : 0);
  }

  private closeBoard(board: unknown, number: number): void {
    const { sums, present } = this;
    const { sections, shape } = this.tally;
    sections.boards[0]++;
    this.addSums(sections.entrants, 1, 0);
    this.addSpreads(0);
    let firstBand = 0;
    for (const { of, bands } of this.traits) {
      const value = of(board);
      const band = firstBand + bandOf(value, bands);
      firstBand += bands.length;
      if (Number.isNaN(value)) continue;
      this.addSums(sections.bands, shape.bands, band);
      this.addSpreads(1 + band);
      if (shape.hasEnds) {
        sections.ends[2 * band] = Math.max(sections.ends[2 * band], -value);
        sections.ends[2 * band + 1] = Math.max(sections.ends[2 * band + 1], value);
      }
    }
    for (const a of present) {
      addCluster(sections.margins, a * CLUSTER.fields, this.margins[a], this.finished[a]);
      if (shape.hasLuck) addCluster(sections.adjusted, a * CLUSTER.fields, this.adjusted[a], this.finished[a]);
      this.margins[a] = 0;
      this.adjusted[a] = 0;
      this.finished[a] = 0;
      const points = this.pointsOf(a);
      for (const b of present) sections.products[a * shape.entrants + b] += points * this.pointsOf(b);
      if (shape.hasTables) sections.rounds[a * ROUNDS + ((number - 1) % ROUNDS)] += points;
    }
    for (let i = 0; i < sums.length; i++) sums[i] = 0;
  }
}
