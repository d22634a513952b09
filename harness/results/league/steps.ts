// Compares each version of a league with the one before it.

import { around, FEWEST_BOARDS, overBoards } from "../../statistics/interval.ts";
import { type Ratings, varianceOfLead } from "../../statistics/ratings.ts";
import { rounded } from "../../statistics/rounded.ts";

/**
 * This is the chance that a league of equal versions has any step marked. It is shared among the steps (Bonferroni).
 */
const FALSE_MARK_RISK = 0.05;

export interface StepCells {
  /** The lead over the rated version that was added before it, in the rating that counts. More is always better. */
  gain: number | null;
  /** These are the ends of the gain's 95% interval. */
  gain_low: number | null;
  gain_high: number | null;
  /** This is null unless the gain is beyond the noise, allowing for the number of steps in the league. */
  step: "better" | "worse" | null;
}

export const NO_STEP: StepCells = { gain: null, gain_low: null, gain_high: null, step: null };

/** The cells of each `rated` version but the first. A version's number is its place in the order added. */
export function stepsOf({ values, covariance }: Ratings, boards: number[], rated: number[]): Map<number, StepCells> {
  const inOrder = rated.toSorted((a, b) => a - b);
  const confidence = 1 - FALSE_MARK_RISK / (inOrder.length - 1);
  const steps = new Map<number, StepCells>();
  for (let place = 1; place < inOrder.length; place++) {
    const [before, version] = [inOrder[place - 1], inOrder[place]];
    const gain = rounded(values[version] - values[before], 6);
    if (gain === null) continue;
    const variance = varianceOfLead(covariance, version, before);
    const samples = Math.min(boards[version], boards[before]);
    const { low, high } = overBoards(gain, variance, samples);
    let step: StepCells["step"] = null;
    if (samples >= FEWEST_BOARDS) {
      const strict = around(gain, variance, samples, confidence);
      if ((strict.low ?? 0) > 0) step = "better";
      if ((strict.high ?? 0) < 0) step = "worse";
    }
    steps.set(version, { gain, gain_low: rounded(low, 6), gain_high: rounded(high, 6), step });
  }
  return steps;
}
