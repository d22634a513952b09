import type { Axis, Duel, Point } from "./duel.ts";
import { type FatalPlaces, fatalPlaces } from "./fatal-places.ts";
import { Features } from "./features.ts";
import { Model } from "./model.ts";
import { Profile, peakOf } from "./profile.ts";
import { findRidge, type Ridge, topOfRidge } from "./ridge.ts";

/** The defaults are tried for as long as they do better than the model expects, by this many standard errors. */
const SURPRISE = 0.5;
/** In these rounds the fit moves far, and so takes two steps. */
const EARLY_ROUNDS = 4;
const MAX_CLIMBS = 50;

const rootMeanSquare = (duels: Duel[]) =>
  Math.sqrt(duels.reduce((sum, { lead }) => sum + (lead ?? 0) ** 2, 0) / duels.length);

/** Learns the best point from duels, round by round. The same duels always lead to the same beliefs. */
export class Tuner {
  readonly axes: Axis[];
  readonly model: Model;
  best: Point;
  fatal: FatalPlaces[] = [];
  ridge: Ridge | undefined;
  /** A strength of 1 in the game's unit; by wins, strength is in logits. */
  scale = 1;
  rounds = 0;
  /** Most people tune a bot that is good already, and its defaults may stand on a peak that nothing else would find. */
  triesDefaults = true;
  private readonly features: Features;
  private readonly start: Point;
  private readonly duels: Duel[] = [];
  private hasScale: boolean;

  constructor(axes: Axis[], isByWins: boolean) {
    this.axes = axes;
    this.hasScale = isByWins;
    this.features = new Features(axes);
    this.model = new Model(this.features, axes, isByWins);
    this.start = axes.map(({ start }) => start);
    this.best = this.start;
  }

  /** The places of an option at which the bot can play. */
  allowed(option: number): number[] {
    const fatal = new Set(this.fatal.flatMap((found) => (found.option === option ? found.places : [])));
    const { size, open = Array.from({ length: size }, (_, place) => place) } = this.axes[option];
    const playable = open.filter((place) => !fatal.has(place));
    return playable.length > 0 ? playable : open;
  }

  profile(option: number, point = this.best): Profile {
    return new Profile(this.model, this.features, point, option);
  }

  private chooseScale(): void {
    // A forfeit is charged as an extreme result, which says little of how large leads usually are.
    const clean = this.duels.filter(({ forfeits }) => forfeits[0] + forfeits[1] === 0);
    const size = rootMeanSquare(clean) || rootMeanSquare(this.duels);
    this.hasScale = size > 0;
    this.scale = size || 1;
  }

  /** Takes in a round. */
  learn(duels: Duel[]): void {
    const { model, start } = this;
    this.duels.push(...duels);
    this.rounds++;
    if (!this.hasScale) this.chooseScale();
    this.fatal = fatalPlaces(this.axes, this.duels);
    const isPlayable = (point: Point) => !this.fatal.some(({ option, places }) => places.includes(point[option]));
    const observations = this.duels
      .filter(({ points }) => points.every(isPlayable))
      .map((duel) => ({ ...duel, lead: (duel.lead ?? 0) / this.scale }));
    this.features.centre = this.best;
    if (this.rounds <= EARLY_ROUNDS) model.improve(observations);
    model.improve(observations);
    this.triesDefaults = this.rounds === 1 || model.surpriseAt(start, observations) > SURPRISE;
    const peak = this.climb(this.best);
    this.best = isPlayable(start) && model.strengthAt(start) > model.strengthAt(peak) ? this.climb(start) : peak;
    const ridge = findRidge(this);
    if (ridge) this.best = topOfRidge(this, ridge);
    this.ridge = ridge && findRidge(this);
  }

  /** The point with each option but `fixed` moved to its best place, one after another. */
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
