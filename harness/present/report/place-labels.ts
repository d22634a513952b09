// Finds room for a short label beside each dot of a scatter chart. Vega's own label transform needs a canvas.

/** A place in a plot, in pixels from its top left corner. */
export interface Spot {
  x: number;
  y: number;
}

/** A label of two digits fits in a circle of this radius. */
export const LABEL_RADIUS = 10;
export const DOT_RADIUS = 4;
/** The places that are tried lie about this many pixels apart. */
const SEARCH_STEP = 4;

export const distance = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y);

/** Lists the places on a circle around a dot, beginning at its right. */
function ringAround(dot: Spot, radius: number): Spot[] {
  const count = Math.ceil((2 * Math.PI * radius) / SEARCH_STEP);
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return { x: dot.x + radius * Math.cos(angle), y: dot.y - radius * Math.sin(angle) };
  });
}

/**
 * Gives each dot's label the nearest place where it covers no dot, no other label and neither axis. Labels may rise
 * above the plot, so there is always room.
 */
export function placeLabels(dots: Spot[], width: number, height: number): Spot[] {
  const labels: Spot[] = [];

  function isFree(spot: Spot): boolean {
    if (spot.x < LABEL_RADIUS || spot.x > width - LABEL_RADIUS || spot.y > height - LABEL_RADIUS) return false;
    if (dots.some((dot) => distance(spot, dot) < LABEL_RADIUS + DOT_RADIUS)) return false;
    return labels.every((label) => distance(spot, label) >= 2 * LABEL_RADIUS);
  }

  function nearestFree(dot: Spot): Spot {
    for (let radius = LABEL_RADIUS + DOT_RADIUS + 1; ; radius += SEARCH_STEP) {
      const spot = ringAround(dot, radius).find(isFree);
      if (spot) return spot;
    }
  }

  for (const dot of dots) labels.push(nearestFree(dot));
  return labels;
}
