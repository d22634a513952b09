import type { Axis, Point } from "./duel.ts";

/** Beyond these numbers of options, there would be more such terms than any budget can fit. */
const MAX_COUPLED = 20;
const MAX_BENT = 6;
/** The widths of the bumps, as shares of the ranges. */
const WIDTHS = [0.06, 0.12, 0.25];
/** A bump moves with the best point, so the terms that shift its top need only this share of its size. */
const OFF_CENTRE = 0.05;
/** A peak is seldom round. The terms that widen or narrow a bump along one option have this share of its size. */
const STRETCH = 0.1;
/** A narrow peak is expected within about this share of the ranges from the defaults, and elsewhere with these odds. */
const NEAR_DEFAULTS = 0.08;
const FAR_ODDS = 0.01;

/** Terms that share an unknown size. Groups of one kind are expected to be alike. */
export interface Group {
  kind: "own" | "skew" | "waves" | "products" | "bends" | "bump";
  /** The option that it belongs to, if there is just one. */
  option?: number;
  /** Its first term, and each term's part of the size. */
  first: number;
  shares: number[];
}

/**
 * The terms whose weighted sum stands for strength. An ordered option has a parabola, two higher powers and waves, and
 * a listed one has a term for each value. Each two options have a product, and bends for a curved ridge. Bumps at the
 * defaults and at the best point so far stand for a peak that is narrower than all of these.
 */
export class Features {
  readonly groups: Group[] = [];
  count = 0;
  /** The best point so far. */
  centre: Point;
  private readonly start: Point;
  private readonly ordered: number[];
  /** This has the index of each option's first term. */
  private readonly firsts: number[] = [];
  /** These are the values of the terms that belong to one option, indexed by option, place and term. */
  private readonly own: number[][][];
  /** Each is the product of option a to this power and option b. */
  private readonly products: { a: number; power: number; b: number; term: number }[] = [];
  private readonly firstBump: number;

  constructor(axes: Axis[]) {
    this.start = axes.map(({ start }) => start);
    this.centre = this.start;
    this.ordered = [...axes.keys()].filter((option) => axes[option].positions);
    // Each wave is a cosine with this many half-periods over the range: 3, 4 and so on.
    const waves = Array.from({ length: axes.length > MAX_COUPLED ? 2 : 7 }, (_, i) => i + 3);
    this.own = axes.map((axis, option) => this.addOption(axis, option, waves));

    const { ordered } = this;
    const pairs = ordered.flatMap((a) => ordered.filter((b) => b !== a).map((b) => ({ a, b })));
    const ascendingPairs = pairs.filter(({ a, b }) => a < b);
    if (ordered.length <= MAX_COUPLED) this.addProducts("products", 1, ascendingPairs);
    if (ordered.length <= MAX_BENT) this.addProducts("bends", 2, pairs);
    this.firstBump = this.count;
    if (ordered.length > 0 && ordered.length <= MAX_COUPLED) {
      for (const _ of WIDTHS) this.addGroup("bump", [1, 1, ...ordered.flatMap(() => [OFF_CENTRE, STRETCH])]);
    }
  }

  private addGroup(kind: Group["kind"], shares: number[], option?: number): void {
    if (shares.length > 0) this.groups.push({ kind, option, first: this.count, shares });
    this.count += shares.length;
  }

  /** Adds the groups of one option, and returns the values of its terms at each place. */
  private addOption({ positions, size }: Axis, option: number, waves: number[]): number[][] {
    this.firsts.push(this.count);
    if (!positions) {
      const places = Array.from({ length: size }, (_, place) => place);
      this.addGroup("own", new Array<number>(size).fill(0.5), option);
      return places.map((place) => places.map((term) => Number(term === place)));
    }
    this.addGroup("own", [1, 1], option);
    this.addGroup("skew", [1, 1], option);
    // A faster wave is expected to be smaller.
    const waveShares = waves.map((frequency) => 0.1 * (waves[0] / frequency) ** 2);
    this.addGroup("waves", waveShares, option);
    return positions.map((position) => {
      const u = 2 * position - 1;
      return [u, u * u, u ** 3, u ** 4, ...waves.map((k) => Math.cos(k * Math.PI * position))];
    });
  }

  private addProducts(kind: Group["kind"], power: number, pairs: { a: number; b: number }[]): void {
    this.products.push(...pairs.map((pair, i) => ({ ...pair, power, term: this.count + i })));
    this.addGroup(kind, new Array<number>(pairs.length).fill(1));
  }

  /** The term of an ordered option's square. */
  squareOf(option: number): number {
    return this.firsts[option] + 1;
  }

  /** How far one point lies from another on an ordered option, as a share of its range. */
  private offset(point: Point, from: Point, option: number): number {
    return (this.own[option][point[option]][0] - this.own[option][from[option]][0]) / 2;
  }

  /**
   * A bump at the best point would draw the duels to itself, and so confirm itself. Far from the defaults it needs more
   * evidence.
   */
  get oddsOfBump(): number {
    const squared = this.ordered.reduce((sum, option) => sum + this.offset(this.centre, this.start, option) ** 2, 0);
    return Math.max(FAR_ODDS, Math.exp(-squared / (2 * NEAR_DEFAULTS ** 2)));
  }

  private writeBumps(point: Point, values: Float64Array): void {
    let fromStart = 0;
    let fromCentre = 0;
    for (const option of this.ordered) {
      fromStart += this.offset(point, this.start, option) ** 2;
      fromCentre += this.offset(point, this.centre, option) ** 2;
    }
    let term = this.firstBump;
    for (const width of WIDTHS) {
      const height = Math.exp(-fromCentre / (2 * width ** 2));
      values[term++] = Math.exp(-fromStart / (2 * width ** 2));
      values[term++] = height;
      for (const option of this.ordered) {
        const distance = this.offset(point, this.centre, option) / width;
        // The first term moves the top of the bump along this option, and the second changes its width there.
        values[term++] = height * distance;
        values[term++] = height * distance ** 2;
      }
    }
  }

  /** The value of each term. */
  at(point: Point, values = new Float64Array(this.count)): Float64Array {
    const { own } = this;
    for (let option = 0; option < own.length; option++) {
      const terms = own[option][point[option]];
      for (let i = 0; i < terms.length; i++) values[this.firsts[option] + i] = terms[i];
    }
    for (const { a, power, b, term } of this.products) values[term] = own[a][point[a]][power - 1] * own[b][point[b]][0];
    if (this.firstBump < this.count) this.writeBumps(point, values);
    return values;
  }

  /** The terms that change when one option of `point` does, and by how much at each of its places. */
  along(point: Point, option: number): { terms: number[]; changes: number[][] } {
    const places = this.own[option];
    const terms = places[0].map((_, i) => this.firsts[option] + i);
    for (const { a, b, term } of this.products) if (a === option || b === option) terms.push(term);
    for (let term = this.firstBump; term < this.count; term++) terms.push(term);
    const here = this.at(point);
    const there = new Float64Array(this.count);
    const changes = places.map((_, place) => {
      this.at(point.with(option, place), there);
      return terms.map((term) => there[term] - here[term]);
    });
    return { terms, changes };
  }
}
