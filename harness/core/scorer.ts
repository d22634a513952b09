import type { GameParts, Trait } from "../../games/game.ts";
import { bandOf } from "../statistics/bands.ts";
import type { Lineup } from "./batch.ts";
import type { Sink } from "./game-record.ts";
import { type GameRecord, NOBODY } from "./game-record.ts";
import { ITEM, itemSize, Meeting, writeItem } from "./meeting.ts";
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
    this.present = [...new Set(lineup.seatings.flat())];
  }

  addGame({ seats, forfeiter }: GameRecord): void {
    const { moves, perfectMoves, replays } = this.tally.sections;
    writeItem(this.items, this.count[0]++ * this.itemSize, forfeiter, seats);
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];

      replays[seat.contestant] += seat.replays;
      if (forfeiter !== NOBODY) continue;
      moves[seat.contestant] += seat.moves;
      perfectMoves[seat.contestant] += seat.perfectMoves;
    }
  }

  /** A board that another batch began is left to whoever has all its games. */
  endBoard({ board }: GameRecord): void {
    const first = this.count[0] - this.lineup.seatings.length;
    if (first >= 0) this.addBoard(board, this.items, first * this.itemSize);
  }

  /** The figures of the board's games begin at `first` in `items`. */
  addBoard(board: unknown, items: Float64Array, first: number): void {
    const { seatings, meetings } = this.lineup;
    for (let game = 0; game < seatings.length; game++)
      this.addFigures(seatings[game], items, first + game * this.itemSize);
    for (const games of meetings) {
      this.meeting.read(items, first + games[0] * this.itemSize, first + games[1] * this.itemSize);
      this.addMeeting(seatings[games[0]][0], seatings[games[1]][0]);
    }
    this.closeBoard(board);
  }

  private addFigures(seating: number[], items: Float64Array, at: number): void {
    const { sums } = this;
    const forfeiter = items[at + ITEM.forfeiter];
    for (let seat = 0; seat < seating.length; seat++) {
      const entrant = seating[seat];
      const own = entrant * ENTRANT.fields;
      sums[own + ENTRANT.games]++;
      if (forfeiter === seat) sums[own + ENTRANT.forfeits]++;
      if (forfeiter !== NOBODY) continue;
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
    const { sums, meeting } = this;
    const { pairings, adjustedPairings, differences, largest } = this.tally.sections;
    const index = pairingIndex(a, b);
    const at = index * PAIRING.fields;
    for (const result of meeting.results) {
      pairings[at + result]++;
      sums[a * ENTRANT.fields + ENTRANT.halfPoints] += result;
      sums[b * ENTRANT.fields + ENTRANT.halfPoints] += 2 - result;
      sums[a * ENTRANT.fields + ENTRANT.results]++;
      sums[b * ENTRANT.fields + ENTRANT.results]++;
    }
    pairings[at + PAIRING.pairScores + meeting.pairScore]++;
    addCluster(pairings, at + PAIRING.margin, meeting.margin, meeting.finished);
    if (adjustedPairings.length > 0)
      addCluster(adjustedPairings, index * CLUSTER.fields, meeting.adjusted, meeting.finished);
    if (meeting.isWhole) {
      differences[0]++;
      differences[1] += meeting.adjusted;
      differences[2] += meeting.adjusted ** 2;
      largest[0] = Math.max(largest[0], Math.abs(meeting.adjusted));
    }
    this.margins[a] += meeting.margin;
    this.margins[b] -= meeting.margin;
    this.adjusted[a] += meeting.adjusted;
    this.adjusted[b] -= meeting.adjusted;
    this.finished[a] += meeting.finished;
    this.finished[b] += meeting.finished;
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

  private closeBoard(board: unknown): void {
    const { sums, present } = this;
    const { sections, shape } = this.tally;
    sections.boards[0]++;
    this.addSums(sections.entrants, 1, 0);
    this.addSpreads(0);
    let firstBand = 0;
    for (const { of, bands } of this.traits) {
      const value = of(board);
      const band = firstBand + bandOf(value, bands);
      this.addSums(sections.bands, shape.bands, band);
      this.addSpreads(1 + band);
      if (shape.hasEnds) {
        sections.ends[2 * band] = Math.max(sections.ends[2 * band], -value);
        sections.ends[2 * band + 1] = Math.max(sections.ends[2 * band + 1], value);
      }
      firstBand += bands.length;
    }
    for (const a of present) {
      addCluster(sections.margins, a * CLUSTER.fields, this.margins[a], this.finished[a]);
      if (shape.hasLuck) addCluster(sections.adjusted, a * CLUSTER.fields, this.adjusted[a], this.finished[a]);
      this.margins[a] = 0;
      this.adjusted[a] = 0;
      this.finished[a] = 0;
      const points = sums[a * ENTRANT.fields + ENTRANT.halfPoints];
      for (const b of present)
        sections.products[a * shape.entrants + b] += points * sums[b * ENTRANT.fields + ENTRANT.halfPoints];
    }
    for (let i = 0; i < sums.length; i++) sums[i] = 0;
  }
}
