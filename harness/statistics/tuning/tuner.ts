import type { Random } from "../../../games/random.ts";
import { pick, shuffle } from "../../../games/random.ts";
import type { Axis, Duel, Point } from "./duel.ts";
import type { FatalPlaces } from "./fatal-places.ts";
import { fatalPlaces } from "./fatal-places.ts";
import { Features } from "./features.ts";
import { Model } from "./model.ts";
import { Profile, peakOf } from "./profile.ts";

/** In this share of the duels each side's values are drawn by themselves, which shows how options act together. */
const UNPAIRED = 0.25;
/** How often an option takes any two values, in case the model is wrong about where to look. */
const ANYWHERE = 0.05;
/** Of the fit, in each round. */
const STEPS = 2;
const MAX_CLIMBS = 50;

/** Chooses duels round by round, and learns the best point from them. The same duels always lead to the same choices. */
export class Tuner {
  best: Point;
  fatal: FatalPlaces[] = [];
  /** A strength of 1 in the game's unit; by wins, strength is in logits. */
  scale = 1;
  private readonly axes: Axis[];
  private readonly features: Features;
  private readonly model: Model;
  private readonly duels: (Duel & { difference: Float64Array })[] = [];
  private hasScale: boolean;

  constructor(axes: Axis[], isByWins: boolean) {
    this.axes = axes;
    this.hasScale = isByWins;
    this.features = new Features(axes);
    this.model = new Model(this.features, axes, isByWins);
    this.best = axes.map(({ start }) => start);
  }

  /** The places of an option at which the bot can play. */
  allowed(option: number): number[] {
    const fatal = new Set(this.fatal.flatMap((found) => (found.option === option ? found.places : [])));
    return Array.from({ length: this.axes[option].size }, (_, place) => place).filter((place) => !fatal.has(place));
  }

  profile(option: number, point = this.best): Profile {
    return new Profile(this.model, this.features, point, option);
  }

  /** The next duels, each of which will have `boards` boards. The first round looks everywhere. */
  propose(count: number, boards: number, random: Random): Duel["points"][] {
    const anywhere = (option: number): number[] => {
      const allowed = this.allowed(option);
      const one = pick(random, allowed);
      return [
        one,
        pick(
          random,
          allowed.filter((place) => place !== one || allowed.length === 1),
        ),
      ];
    };
    const pairs =
      this.duels.length > 0
        ? this.axes.map((_, option) => this.profile(option).pairsToTry(this.allowed(option), count * boards, random))
        : [];
    return Array.from({ length: count }, () => {
      const isPaired = random() >= UNPAIRED;
      const places = this.axes.map((_, option) => {
        if (!pairs[option] || random() < ANYWHERE) return anywhere(option);
        const [one, other] = shuffle(random, [...pick(random, pairs[option])]);
        return [one, isPaired ? other : pick(random, pick(random, pairs[option]))];
      });
      // Two sides that play the same would tell nothing.
      if (places.every(([one, other]) => one === other)) {
        const option = pick(random, [...places.keys()]);
        places[option] = anywhere(option);
      }
      return [places.map(([one]) => one), places.map(([, other]) => other)];
    });
  }

  /** Takes in a round. */
  learn(duels: Duel[]): void {
    this.duels.push(...duels.map((duel) => ({ ...duel, difference: this.features.difference(duel.points) })));
    if (!this.hasScale) {
      // A forfeit is charged as an extreme result, which says nothing of how large leads usually are.
      const clean = this.duels.filter(({ forfeits }) => forfeits[0] + forfeits[1] === 0);
      const squares = clean.reduce((sum, { lead }) => sum + (lead ?? 0) ** 2, 0);
      this.hasScale = squares > 0;
      this.scale = Math.sqrt(squares / clean.length) || 1;
    }
    this.fatal = fatalPlaces(this.axes, this.duels);
    const isPlayable = (point: Point) => !this.fatal.some(({ option, places }) => places.includes(point[option]));
    const observations = this.duels
      .filter(({ points }) => points.every(isPlayable))
      .map((duel) => ({
        ...duel,
        lead: (duel.lead ?? 0) / this.scale,
        shortfalls: duel.points.map((point) => this.features.difference([this.best, point])),
      }));
    for (let step = 0; step < STEPS; step++) this.model.improve(observations);
    this.climb();
  }

  /** Moves one option after another to its best place, until none moves. */
  private climb(): void {
    const point = this.best.slice();
    for (let climbs = 0, hasMoved = true; hasMoved && climbs < MAX_CLIMBS; climbs++) {
      hasMoved = false;
      for (const option of point.keys()) {
        const { gains } = this.profile(option, point);
        const allowed = this.allowed(option).filter(
          (place) => !this.fatal.some((found) => found.option === option && found.untried.includes(place)),
        );
        const peak = peakOf(allowed, (place) => gains[place]);
        if (gains[peak] <= 0 && allowed.includes(point[option])) continue;
        point[option] = peak;
        hasMoved = true;
      }
    }
    this.best = point;
  }
}
