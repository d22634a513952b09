import type { Tuner } from "./tuner.ts";

/** In standard errors. The second is the stricter since the worst of many places is picked, and the best too. */
const AS_GOOD = 2;
const MATTERS = 4;
/** Between only two places nothing is picked. */
const MATTERS_OF_TWO = 3;

export interface OptionFinding {
  /** The places around the best that the games cannot tell from it. They are all, unless the option matters. */
  asGood: number[];
  /** Whether any place is clearly worse than the best. */
  matters: boolean;
  /** By allowed place, against the best. */
  curve: { place: number; gain: number; error: number }[];
}

/** What the duels say of one option, with the others at `best`. */
export function optionFinding(tuner: Tuner, option: number, isOrdered: boolean, best = tuner.best): OptionFinding {
  const profile = tuner.profile(option, best);
  const curve = tuner
    .allowed(option)
    .map((place) => ({ place, gain: profile.gains[place], error: profile.errorAt(place) }));
  const worse = curve.filter(({ gain, error }) => gain < -AS_GOOD * error).map(({ place }) => place);
  const isCutOff = (place: number) =>
    worse.some((other) => (isOrdered ? (other - place) * (other - best[option]) <= 0 : other === place));
  const errors = curve.length === 2 ? MATTERS_OF_TWO : MATTERS;
  const matters = curve.some(({ gain, error }) => gain < -errors * error);
  return {
    asGood: curve.map(({ place }) => place).filter((place) => !matters || !isCutOff(place)),
    matters,
    curve,
  };
}
