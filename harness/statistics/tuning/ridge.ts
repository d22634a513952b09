// Where one option is worth moving only if others move with it, the good points lie along a ridge.

import { inverseOf } from "../cholesky.ts";
import { diagonal, dot } from "../vectors.ts";
import type { Duel, Point } from "./duel.ts";
import { evenlySpaced, nearestPlace } from "./places.ts";
import type { Tuner } from "./tuner.ts";

/** A ridge is looked at this share of the range to either side of the best point. */
const REACH = 0.2;
/** Its height is taken at the ends of this many stretches of the range. */
const STRETCHES = 12;
const STEPS_TO_TOP = 3;
/** On a ridge, moving the other options along saves at least this share of what moving one costs. */
const LEAST_SAVED = 0.5;

export interface Ridge {
  /** The option that the others follow. */
  option: number;
  /** A point on the ridge to either side of the best. */
  ends: Duel["points"];
}

/** There is a ridge if moving the others along with some option saves most of what moving it costs. */
export function findRidge(tuner: Tuner): Ridge | undefined {
  const { model, best, axes } = tuner;
  if (!model.isCoupled) return undefined;
  const total = (points: Point[]) => model.strengthAt(points[0]) + model.strengthAt(points[1]);
  const ridges = axes.flatMap(({ positions, size }, option) => {
    if (!positions) return [];
    const straight = [-1, 1].map((way) =>
      best.with(option, nearestPlace(tuner.allowed(option), best[option] + way * REACH * size)),
    );
    const ends: Duel["points"] = [tuner.follow(straight[0], option), tuner.follow(straight[1], option)];
    const saved = (total(ends) - total(straight)) / (total([best, best]) - total(straight));
    return saved > LEAST_SAVED && String(ends[0]) !== String(ends[1]) ? [{ option, ends, saved }] : [];
  });
  return ridges.sort((a, b) => b.saved - a.saved).at(0);
}

/** Fits a parabola by least squares with Gaussian weights around 0, and steps at most 1 towards its top. */
function stepToTop(offsets: number[], heights: number[]): number {
  // The small diagonal keeps the equations solvable when few heights have any weight.
  const information = diagonal([1e-9, 1e-9, 1e-9]);
  const pull = [0, 0, 0];
  for (const [i, offset] of offsets.entries()) {
    const weight = Math.exp(-(offset ** 2) / 2);
    for (let a = 0; a < 3; a++) {
      pull[a] += weight * heights[i] * offset ** a;
      for (let b = 0; b < 3; b++) information[a][b] += weight * offset ** (a + b);
    }
  }
  const [, slope, curve] = inverseOf(information).map((row) => dot(row, pull));
  return curve < 0 ? Math.max(-1, Math.min(1, -slope / (2 * curve))) : Math.sign(slope);
}

/**
 * The model's height along a ridge is a small difference of large terms, and so has ripples that the games do not
 * support. This finds the top of a smoothed copy.
 */
export function topOfRidge(tuner: Tuner, { option }: Ridge): Point {
  const { model, best, axes } = tuner;
  const allowed = tuner.allowed(option);
  if (allowed.length <= STRETCHES) return best;
  const pointAt = (place: number) => tuner.follow(best.with(option, place), option);
  const places = evenlySpaced(allowed, STRETCHES);
  const heights = places.map((place) => model.strengthAt(pointAt(place)));
  const width = REACH * axes[option].size;
  let top = best[option];
  for (let step = 0; step < STEPS_TO_TOP; step++) {
    const offsets = places.map((place) => (place - top) / width);
    top = nearestPlace(allowed, top + width * stepToTop(offsets, heights));
  }
  return tuner.follow(pointAt(top), option);
}
