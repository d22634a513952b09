import type { Axis, Point } from "./duel.ts";

/** Beyond this many options, pairs of them would be more terms than any budget can fit. */
const MAX_COUPLED = 20;

export interface Term {
  /** Terms of one group share an unknown size, of which `share` is this term's part. */
  group: number;
  share: number;
}

/**
 * The terms whose weighted sum stands for strength. Each option has a parabola, and two higher powers and small waves for whatever
 * that misses; each two have a product. Groups 2j and 2j + 1 are option j's parabola and waves, and the last is the products.
 */
export class Features {
  readonly terms: Term[] = [];
  /** By option: its first term, and its terms' values at each place. */
  private readonly firsts: number[] = [];
  private readonly own: number[][][];
  private readonly products: { a: number; b: number; term: number }[] = [];

  constructor(axes: Axis[]) {
    const waves = Array.from({ length: axes.length > MAX_COUPLED ? 2 : 7 }, (_, i) => i + 5);
    this.own = axes.map(({ positions, size }, option) => {
      this.firsts.push(this.terms.length);
      const shares = positions
        ? [1, 1, 1, 1, ...waves.map((k) => 0.003 * (5 / k) ** 3)]
        : new Array<number>(size).fill(0.5);
      for (const [i, share] of shares.entries())
        this.terms.push({ group: 2 * option + Number(positions !== undefined && i > 1), share });
      return Array.from({ length: size }, (_, place) => {
        if (!positions) return shares.map((_, term) => Number(term === place));
        const u = 2 * positions[place] - 1;
        return [u, u * u, u ** 3, u ** 4, ...waves.map((k) => Math.cos(k * Math.PI * positions[place]))];
      });
    });
    const ordered = [...axes.keys()].filter((option) => axes[option].positions);
    for (const a of ordered.length > MAX_COUPLED ? [] : ordered) {
      for (const b of ordered.filter((other) => other > a)) {
        this.products.push({ a, b, term: this.terms.push({ group: 2 * axes.length, share: 1 }) - 1 });
      }
    }
  }

  /** The term of an ordered option's square. */
  squareOf(option: number): number {
    return this.firsts[option] + 1;
  }

  /** Each term at the first point, less its value at the second. */
  difference([one, other]: [Point, Point]): Float64Array {
    const { own, firsts } = this;
    const values = new Float64Array(this.terms.length);
    for (const [option, places] of own.entries()) {
      for (let i = 0; i < places[0].length; i++)
        values[firsts[option] + i] = places[one[option]][i] - places[other[option]][i];
    }
    const product = (point: Point, a: number, b: number) => own[a][point[a]][0] * own[b][point[b]][0];
    for (const { a, b, term } of this.products) values[term] = product(one, a, b) - product(other, a, b);
    return values;
  }

  /** The terms that change when one option of `point` does, and by how much at each of its places. */
  along(point: Point, option: number): { terms: number[]; changes: number[][] } {
    const places = this.own[option];
    const here = places[point[option]];
    const products = this.products.filter(({ a, b }) => a === option || b === option);
    const partners = products.map(({ a, b }) => this.own[a + b - option][point[a + b - option]][0]);
    return {
      terms: [...here.map((_, i) => this.firsts[option] + i), ...products.map(({ term }) => term)],
      changes: places.map((values) => {
        const changes = new Array<number>(here.length + partners.length);
        for (let i = 0; i < here.length; i++) changes[i] = values[i] - here[i];
        for (let i = 0; i < partners.length; i++) changes[here.length + i] = partners[i] * changes[0];
        return changes;
      }),
    };
  }
}
