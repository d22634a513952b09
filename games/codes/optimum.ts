import { once } from "../once.ts";
import { SharedCache } from "../shared-cache.ts";
import { Bounds, boundIn, guessIn, ranked } from "./bounds.ts";
import { type Group, Groups } from "./groups.ts";
import type { CodeSpace } from "./space.ts";
import type { Symmetry } from "./symmetry.ts";

/** A limit that no total reaches. */
const ANY = 2 ** 29;
/** With fewer candidates, a position is too quickly solved to be worth sharing out among threads. */
const SHARED_FROM = 60;
/** The bound of a group this small is seldom far from its total. */
const SMALL = 8;

/** When a guess's bound must rise to a limit, each group is asked for a share of the gap in proportion to this. */
const weightOf = (group: Group) => (group.isExact ? 0 : Math.max(1, 100 * (group.size - SMALL)));

/**
 * The fewest tries in total that find every one of some candidates, by branch and bound. Threads that share a cache
 * share the work.
 */
export class Optimum {
  /** Called for each position whose guesses are searched. */
  onPosition = () => {};
  private readonly bounds: Bounds;
  private readonly cache: SharedCache;
  private readonly top: Groups;

  constructor(space: CodeSpace, cache = new SharedCache(), bounds = new Bounds(space)) {
    this.bounds = bounds;
    this.cache = cache;
    this.top = new Groups(bounds);
  }

  total(candidates: Int32Array, symmetry: Symmetry): number {
    return this.solved(candidates, symmetry).total;
  }

  /** The same, if this guess comes first. */
  totalWith(guess: number, candidates: Int32Array, symmetry: Symmetry): number {
    const total = this.tryGuess(this.top.whole(candidates), guess, symmetry, ANY, this.top.next);
    return total < ANY ? total : candidates.length + this.total(candidates, symmetry);
  }

  /**
   * Returns one of the best guesses. That is a candidate if one needs at most two tries on average. Otherwise it is the
   * guess with the lowest bound, and the first of those.
   */
  bestGuess(candidates: Int32Array, symmetry: Symmetry): number {
    const { bounds } = this;
    if (candidates.length <= 2) return candidates[0];
    if (symmetry.hasOneKind) return 0;
    const all = this.solved(candidates, symmetry);
    const quick = all.total <= 2 * all.size ? candidates.find((code) => bounds.of(code, all) === all.total) : undefined;
    if (quick !== undefined) return quick;
    const best = bounds
      .below(all.total + 1, all)
      .filter((rank) => symmetry.isFirstOfKind(guessIn(rank)))
      .map((rank) => ranked(bounds.of(guessIn(rank), all), guessIn(rank)))
      .sort()
      .find((rank) => this.tryGuess(all, guessIn(rank), symmetry, all.total + 1, this.top.next) === all.total);
    if (best === undefined) throw new Error("no guess reaches the optimum");
    return guessIn(best);
  }

  private solved(candidates: Int32Array, symmetry: Symmetry): Group {
    const all = this.top.whole(candidates);
    this.prove(all, () => symmetry, ANY, this.top.next);
    return all;
  }

  /** The cache holds twice a group's total, plus 1 if that is exact. One candidate takes 1 try, and two take 3. */
  private recall(group: Group): void {
    const { size } = group;
    const known = size <= 2 ? 4 * size - 1 : this.cache.get(group.low, group.high);
    group.isMeasured = known >= 0;
    group.isExact = known >= 0 && (known & 1) === 1;
    group.total = known >= 0 ? known >> 1 : this.bounds.floor[size];
  }

  private keep(group: Group, total: number, isExact: boolean): void {
    group.total = total;
    group.isExact = isExact;
    group.isMeasured = true;
    this.cache.set(group.low, group.high, 2 * total + Number(isExact));
  }

  /** A bound of up to two tries a candidate is exact, and only a candidate can do better than that. */
  private measure(group: Group): void {
    if (group.isMeasured) return;
    const { bounds } = this;
    const twice = 2 * group.size;
    let least = ANY;
    if (group.total <= twice) {
      for (let i = group.from; i < group.to && least >= twice; i++)
        least = Math.min(least, bounds.of(group.list[i], group));
    }
    if (least > twice) least = Math.max(group.total, bounds.least(group));
    this.keep(group, least, least <= twice);
  }

  /** Afterwards the group's total is exact, or has reached the limit. */
  private prove(group: Group, symmetryOf: () => Symmetry, limit: number, parts: Groups): void {
    // Another thread may know more by now.
    this.recall(group);
    this.measure(group);
    if (group.isExact || group.total >= limit) return;
    this.onPosition();
    const symmetry = symmetryOf();
    let best = limit;
    // This tries one guess, and returns true once no later one can do better.
    const tryRanked = (rank: number) => {
      if (boundIn(rank) >= best || best === group.total) return true;
      if (symmetry.isFirstOfKind(guessIn(rank)))
        best = Math.min(best, this.tryGuess(group, guessIn(rank), symmetry, best, parts));
      return false;
    };
    const guesses = this.bounds.below(limit, group);
    if (group.size >= SHARED_FROM) this.cache.shareOut(group.low, guesses, tryRanked);
    else guesses.some(tryRanked);
    this.keep(group, best, best < limit);
  }

  /** The total with this guess if that is below the limit, and otherwise at least the limit. */
  private tryGuess(candidates: Group, guess: number, symmetry: Symmetry, limit: number, parts: Groups): number {
    parts.split(candidates, guess);
    const { all: groups, count } = parts;
    if (count === 1 && groups[0].size === candidates.size) return ANY;
    let total = candidates.size;
    for (let i = 0; i < count; i++) {
      this.recall(groups[i]);
      total += groups[i].total;
    }
    for (let i = 0; i < count && total < limit; i++) {
      total -= groups[i].total;
      this.measure(groups[i]);
      total += groups[i].total;
    }
    if (total >= limit) return total;
    const symmetryAfter = once(() => symmetry.after(guess));
    return this.searchGroups(parts, total, symmetryAfter, limit);
  }

  /** The last steps of a proof cost the most, so each group is asked for its share of what is missing, not for its total. */
  private searchGroups(parts: Groups, bound: number, symmetryOf: () => Symmetry, limit: number): number {
    const { all: groups, count } = parts;
    for (let total = bound; ; ) {
      let weights = 0;
      for (let i = 0; i < count; i++) weights += weightOf(groups[i]);
      if (weights === 0) return total;
      for (let i = 0; i < count; i++) {
        const group = groups[i];
        const weight = weightOf(group);
        if (weight === 0) continue;
        const before = group.total;
        this.prove(group, symmetryOf, before + Math.ceil(((limit - total) * weight) / weights), parts.next);
        weights -= weight;
        total += group.total - before;
        if (total >= limit) return total;
      }
    }
  }
}
