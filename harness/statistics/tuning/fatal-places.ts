import type { Axis, Duel, Point } from "./duel.ts";

/** Chance alone would give such a run of forfeits less often than this. */
const UNLIKELY = 1e-4;

export interface FatalPlaces {
  option: number;
  places: number[];
  /**
   * These lie between `places` and the nearest place that has played. They may be tried, but not chosen as the best.
   */
  untried: number[];
}

interface Candidate {
  point: Point;
  hasForfeited: boolean;
}

/**
 * Lists the groups of places that may be fatal. A place is safe if it has played without a forfeit. On an ordered axis,
 * the groups are the two ends beyond the safe places. On a listed axis, each place that is not safe is a group.
 */
function suspects({ positions, size }: Axis, isSafe: (place: number) => boolean): number[][] {
  const places = Array.from({ length: size }, (_, place) => place);
  const safe = places.filter(isSafe);
  if (safe.length === 0) return [];
  if (!positions) return places.filter((place) => !isSafe(place)).map((place) => [place]);
  return [places.slice(0, safe[0]), places.slice(safe[safe.length - 1] + 1)];
}

/** Finds places of single options at which every candidate has forfeited, too often for that to be chance. */
export function fatalPlaces(axes: Axis[], duels: Duel[]): FatalPlaces[] {
  // A game that the rival ended says nothing of a candidate.
  let candidates = duels.flatMap(({ points, forfeits }) =>
    points.flatMap((point, side): Candidate[] =>
      forfeits[side] > 0 || forfeits[1 - side] === 0 ? [{ point, hasForfeited: forfeits[side] > 0 }] : [],
    ),
  );
  const found: FatalPlaces[] = [];
  while (candidates.some(({ hasForfeited }) => hasForfeited)) {
    const forfeits = candidates.filter(({ hasForfeited }) => hasForfeited).length;
    const rated = axes.flatMap((axis, option) => {
      const safe = new Set(candidates.filter(({ hasForfeited }) => !hasForfeited).map(({ point }) => point[option]));
      return suspects(axis, (place) => safe.has(place)).map((places) => ({
        option,
        places,
        count: candidates.filter(({ point }) => places.includes(point[option])).length,
      }));
    });
    const worst = rated.sort((a, b) => b.count - a.count)[0];
    if (!worst || (forfeits / candidates.length) ** worst.count > UNLIKELY) break;
    const tried = worst.places.filter((place) => candidates.some(({ point }) => point[worst.option] === place));
    const isUntried = (place: number) => (worst.places[0] === 0 ? place > tried[tried.length - 1] : place < tried[0]);
    found.push({
      option: worst.option,
      places: worst.places.filter((place) => !isUntried(place)),
      untried: worst.places.filter(isUntried),
    });
    candidates = candidates.filter(({ point }) => !worst.places.includes(point[worst.option]));
  }
  return found;
}
