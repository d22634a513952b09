import type { Axis, Duel, Point } from "./duel.ts";
import { type FatalPlaces, fatalPlaces } from "./fatal-places.ts";
import { Features } from "./features.ts";
import { Model } from "./model.ts";
import { peakOf } from "./places.ts";
import { Profile } from "./profile.ts";
import { findRidge, type Ridge, topOfRidge } from "./ridge.ts";

/** The defaults are tried for as long as they do better than the model expects, by this many standard errors. */
const SURPRISE = 0.5;
/** In these rounds the fit moves far, and so takes two steps. */
const EARLY_ROUNDS = 4;
/** The fit begins anew when leads become this many times larger, as they do in a much wider range. */
const RESCALE = 4;
const MAX_CLIMBS = 50;

const rootMeanSquare = (duels: Duel[]) =>
  Math.sqrt(duels.reduce((sum, { lead }) => sum + (lead ?? 0) ** 2, 0) / duels.length);

/** Learns the best point from duels, round by round. The same duels always lead to the same beliefs. */
export class Tuner {
  readonly axes: Axis[];
  model: Model;
  best: Point;
  fatal: FatalPlaces[] = [];
  ridge: Ridge | undefined;
  /** A strength of 1 stands for this much in the game's unit. If wins count, strength is in logits instead. */
  scale = 1;
  rounds = 0;
  /** Most people tune a bot that is good already, and its defaults may stand on a peak that nothing else would find. */
  triesDefaults = true;
  private readonly features: Features;
  private readonly start: Point;
  private readonly duels: Duel[] = [];
  private roundsFitted = 0;
  private readonly isByWins: boolean;
  private hasScale = false;

  constructor(axes: Axis[], isByWins: boolean) {
    this.axes = axes;
    this.isByWins = isByWins;
    this.features = new Features(axes);
    this.model = new Model(this.features, axes, isByWins);
    this.start = axes.map(({ start }) => start);
    this.best = this.start;
  }

  /** The places that may be tried: those in the option's present range, less any at which the bot always forfeits. */
  allowed(option: number): number[] {
    const fatal = new Set(this.fatal.flatMap((found) => (found.option === option ? found.places : [])));
    const { size, open = Array.from({ length: size }, (_, place) => place) } = this.axes[option];
    const playable = open.filter((place) => !fatal.has(place));
    return playable.length > 0 ? playable : open;
  }

  profile(option: number, point = this.best): Profile {
    return new Profile(this.model, this.features, point, option);
  }

  /**
   * Whether the model describes a point. It does not where the bot always forfeits, or far outside the present ranges.
   */
  private isModelled(point: Point): boolean {
    if (this.fatal.some(({ option, places }) => places.includes(point[option]))) return false;
    // The present range has the positions from 0 to 1.
    return this.axes.every(({ positions }, option) => Math.abs((positions?.[point[option]] ?? 0) - 0.5) <= 0.5);
  }

  private chooseScale(duels: Duel[]): void {
    // A forfeit is charged as an extreme result, which says little of how large leads usually are.
    const clean = duels.filter(({ forfeits }) => forfeits[0] + forfeits[1] === 0);
    const size = rootMeanSquare(clean) || rootMeanSquare(duels);
    if (!(size > 0) || (this.hasScale && size < RESCALE * this.scale)) return;
    this.hasScale = true;
    this.scale = size;
    this.model = new Model(this.features, this.axes, this.isByWins);
    this.roundsFitted = 0;
  }

  private fit(duels: Duel[]): void {
    if (!this.isByWins) this.chooseScale(duels);
    const observations = duels.map((duel) => ({ ...duel, lead: (duel.lead ?? 0) / this.scale }));
    // While the defaults beat the fit and no peak explains that, the peak is looked for around them.
    const suspectsPeak = this.triesDefaults && !this.model.hasPeak;
    this.features.centre = suspectsPeak ? this.start : this.best;
    this.roundsFitted++;
    const steps = this.roundsFitted <= EARLY_ROUNDS ? 2 : 1;
    for (let step = 0; step < steps; step++) this.model.improve(observations, this.best);
    this.triesDefaults = this.roundsFitted === 1 || this.model.surpriseAt(this.start, observations) > SURPRISE;
  }

  private chooseBest(): void {
    const { model, start } = this;
    const top = this.climb(this.best);
    const isStartBetter = this.isModelled(start) && model.strengthAt(start) > model.strengthAt(top);
    this.best = isStartBetter ? this.climb(start) : top;
    this.ridge = findRidge(this);
    if (!this.ridge) return;
    this.best = topOfRidge(this, this.ridge);
    // The ends of the ridge move with the best point.
    this.ridge = findRidge(this);
  }

  /** Learns from the duels of one round, and moves the best point. */
  learn(duels: Duel[]): void {
    this.duels.push(...duels);
    this.rounds++;
    this.fatal = fatalPlaces(this.axes, this.duels);
    const modelled = this.duels.filter(({ points }) => points.every((point) => this.isModelled(point)));
    if (modelled.length > 0) this.fit(modelled);
    this.chooseBest();
  }

  /**
   * One pass of coordinate ascent: the point with each option but `fixed` moved to its best place, one after another.
   */
  follow(from: Point, fixed?: number): Point {
    const point = from.slice();
    for (const option of point.keys()) {
      if (option === fixed) continue;
      const { gains } = this.profile(option, point);
      const untried = this.fatal.flatMap((found) => (found.option === option ? found.untried : []));
      const allowed = this.allowed(option).filter((place) => !untried.includes(place));
      const peak = peakOf(allowed, (place) => gains[place]);
      if (gains[peak] > 0 || !allowed.includes(point[option])) point[option] = peak;
    }
    return point;
  }

  private climb(from: Point): Point {
    let point = from;
    for (let climbs = 0; climbs < MAX_CLIMBS; climbs++) {
      const next = this.follow(point);
      if (String(next) === String(point)) break;
      point = next;
    }
    return point;
  }
}
