import { mix } from "../random.ts";
import type { Bounds, Stretch } from "./bounds.ts";

/** A set of candidates, and what is proved of the tries that it needs in all. */
export class Group implements Stretch {
  readonly list: Int32Array;
  from = 0;
  to = 0;
  /** Its key: the sums of two random numbers for each member. */
  low = 0;
  high = 0;
  total = 0;
  /** Otherwise `total` is a lower bound. */
  isExact = false;
  /** Whether `total` comes from a look at every guess, and not from the size alone. */
  isMeasured = false;

  constructor(list: Int32Array) {
    this.list = list;
  }

  get size(): number {
    return this.to - this.from;
  }
}

/** The groups at one depth of a search. Each split reuses them, so that it allocates nothing. */
export class Groups {
  /** The first `count` are in use, the smallest first. */
  readonly all: Group[] = [];
  count = 0;
  private readonly list: Int32Array;
  private readonly bounds: Bounds;
  private readonly keys: Int32Array;
  private readonly sizes = new Int32Array(256);
  private readonly answers = new Uint8Array(256);
  private readonly byAnswer: Group[] = [];
  private below: Groups | undefined;

  constructor(
    bounds: Bounds,
    keys: Int32Array = Int32Array.from({ length: 2 * bounds.rowOf.length }, (_, i) => mix(mix(1, i), i)),
  ) {
    this.bounds = bounds;
    this.list = new Int32Array(bounds.floor.length);
    this.keys = keys;
  }

  /** Those of the next depth. */
  get next(): Groups {
    this.below ??= new Groups(this.bounds, this.keys);
    return this.below;
  }

  private open(index: number, at: number): Group {
    this.all[index] ??= new Group(this.list);
    const group = this.all[index];
    group.from = group.to = at;
    group.low = group.high = 0;
    return group;
  }

  private add(group: Group, code: number): void {
    this.list[group.to++] = code;
    group.low = (group.low + this.keys[2 * code]) | 0;
    group.high = (group.high + this.keys[2 * code + 1]) | 0;
  }

  whole(candidates: Iterable<number>): Group {
    const group = this.open(0, 0);
    for (const code of candidates) this.add(group, code);
    return group;
  }

  /** Groups the candidates other than `guess` by their answer to it. */
  split({ list, from, to }: Stretch, guess: number): void {
    const { sizes, answers, byAnswer } = this;
    const { answers: table, rowOf } = this.bounds;
    let count = 0;
    for (let i = from; i < to; i++) {
      const answer = table[rowOf[list[i]] + guess];
      if (list[i] !== guess && sizes[answer]++ === 0) answers[count++] = answer;
    }
    for (let i = 1; i < count; i++) {
      const answer = answers[i];
      let j = i;
      for (; j > 0 && sizes[answers[j - 1]] > sizes[answer]; j--) answers[j] = answers[j - 1];
      answers[j] = answer;
    }
    for (let i = 0, at = 0; i < count; i++) {
      byAnswer[answers[i]] = this.open(i, at);
      at += sizes[answers[i]];
      sizes[answers[i]] = 0;
    }
    for (let i = from; i < to; i++) if (list[i] !== guess) this.add(byAnswer[table[rowOf[list[i]] + guess]], list[i]);
    this.count = count;
  }
}
