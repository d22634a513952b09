import type { Tuner } from "./tuner.ts";

/** A place is about as good as the best if it is at most this many standard errors worse. */
const AS_GOOD = 2;
/**
 * An option matters if a place is this many standard errors worse. It is strict, since both ends are picked from many.
 */
const MATTERS = 4;
/** With only two places there is no such picking, so less is enough. */
const MATTERS_OF_TWO = 3;

export interface OptionFinding {
  /**
   * The places around the best that the games cannot tell from it. If the option does not matter, that is all of them.
   */
  asGood: number[];
  /** Whether any place is clearly worse than the best. */
  matters: boolean;
  /** This gives the gain of each allowed place over the best, with its standard error. */
  curve: { place: number; gain: number; error: number }[];
}

/** What the duels say of one option, with the others at `best`. */
export function optionFinding(tuner: Tuner, option: number, isOrdered: boolean, best = tuner.best): OptionFinding {
  const profile = tuner.profile(option, best);
  const curve = tuner
    .allowed(option)
    .map((place) => ({ place, gain: profile.gains[place], error: profile.errorAt(place) }));
  const worse = curve.filter(({ gain, error }) => gain < -AS_GOOD * error).map(({ place }) => place);
  // On an ordered axis, a worse place also rules out all that lie beyond it.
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
