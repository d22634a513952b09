// On a peak that is narrower than the ranges, the duels that tell most are those across its steepest sides.

import type { Point } from "./duel.ts";
import { peakOf } from "./places.ts";
import type { Tuner } from "./tuner.ts";

/** The distances from the best point that are considered, as shares of the ranges. */
const REACHES = [0.02, 0.03, 0.045, 0.06, 0.08, 0.11, 0.15, 0.2, 0.3, 0.5];
/** A peak whose steepest sides lie further out than this is no narrow one. */
const WIDEST_PEAK = 0.15;

/** The places of an ordered option that lie this share of its range below and above its best. */
export function placesAround(tuner: Tuner, option: number, reach: number): number[] {
  const distance = Math.max(1, reach * tuner.axes[option].size);
  const allowed = tuner.allowed(option);
  return [-1, 1].map((way) => peakOf(allowed, (place) => -Math.abs(place - tuner.best[option] - way * distance)));
}

function slopeAt({ model, axes }: Tuner, point: Point, option: number): number {
  const { positions, size } = axes[option];
  if (!positions || size < 2) return 0;
  const low = Math.max(0, point[option] - 1);
  const high = Math.min(size - 1, point[option] + 1);
  const rise = model.strengthAt(point.with(option, high)) - model.strengthAt(point.with(option, low));
  return rise / (positions[high] - positions[low]);
}

/** How much a duel across the best point would change if the peak lay a little elsewhere. */
function steepnessAt(tuner: Tuner, reach: number): number {
  const pairs = tuner.best.map((place, option) =>
    tuner.axes[option].positions ? placesAround(tuner, option, reach) : [place, place],
  );
  const [below, above] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  return pairs.reduce(
    (sum, _, option) => sum + (slopeAt(tuner, below, option) - slopeAt(tuner, above, option)) ** 2,
    0,
  );
}

/** How far from the best point its sides are steepest, if it is on a narrow peak. */
export function reachOfPeak(tuner: Tuner): number | undefined {
  if (tuner.rounds === 0 || !tuner.model.hasPeak) return undefined;
  const reach = peakOf(REACHES, (each) => steepnessAt(tuner, each));
  return reach <= WIDEST_PEAK ? reach : undefined;
}
