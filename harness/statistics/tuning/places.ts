// Ways to pick from the allowed places of one option.

/** Returns the allowed place with the highest value. */
export function peakOf(allowed: number[], valueAt: (place: number) => number): number {
  let peak = allowed[0];
  let highest = -Infinity;
  for (const place of allowed) {
    const value = valueAt(place);
    if (value <= highest) continue;
    peak = place;
    highest = value;
  }
  return peak;
}

export const nearestPlace = (allowed: number[], wanted: number) =>
  peakOf(allowed, (place) => -Math.abs(place - wanted));

/** Cuts the allowed places into equal stretches, and returns the ends of those. */
export function evenlySpaced(allowed: number[], stretches: number): number[] {
  return Array.from({ length: stretches + 1 }, (_, i) => allowed[Math.round(((allowed.length - 1) * i) / stretches)]);
}
