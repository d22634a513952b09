// One paired estimate of a difference, from which the sentence, the interval and the probability all follow.

import { chanceAbove, type Estimate, FEWEST_BOARDS, overBoards } from "./interval.ts";
import { chanceOfLead, pairEstimate } from "./pairs.ts";
import { type Differences, ELO_PER_DEVIATION, type SequentialTest, type TestState } from "./sequential.ts";

/** A lead of fewer Elo than this is too little to matter. */
export const NEGLIGIBLE_ELO = 10;

/** The size of an imagined difference, as a multiple of the largest real one. */
const FINAL_DOUBT = 2;

export interface Lead extends Estimate {
  /** The probability that the true lead is more than this many Elo. It is undefined with too few boards. */
  chanceAbove(elo: number): number | undefined;
}

export function pairLead(counts: number[]): Lead {
  const estimate = pairEstimate(counts);
  const { elo, low, high } = estimate;
  if (counts.reduce((sum, count) => sum + count) < FEWEST_BOARDS) return { value: elo, chanceAbove: () => undefined };
  return { value: elo, low, high, chanceAbove: (bound) => chanceOfLead(estimate, bound) };
}

/** The lead is in the differences' own unit, and the bounds of `chanceAbove` are in normalised Elo. */
export function meanLead({ count, sum, squares }: Differences): Lead {
  const value = count > 0 ? sum / count : 0;
  if (count < FEWEST_BOARDS) return { value, chanceAbove: () => undefined };
  const deviation = Math.sqrt(Math.max(0, squares - sum * value) / (count - 1));
  // Differences that are all 0 have no scale, but they are still above any negative bound and below any positive one.
  const boundAt = (elo: number) => (elo / ELO_PER_DEVIATION) * (deviation || Number.EPSILON);
  return {
    ...overBoards(value, deviation ** 2 / count, count),
    chanceAbove: (elo) => chanceAbove(boundAt(elo), value, deviation / Math.sqrt(count), count),
  };
}

/**
 * What a list of boards supports once it has ended with the sequential test still open. That test has had its own
 * chances to err, so this last look takes only half of each risk. Each verdict is judged by the lead that is least in
 * its favour.
 */
export function acceptedAtEnd(
  lowest: Lead,
  highest: Lead,
  { elo0, elo1, alpha, beta }: SequentialTest,
): TestState["accepted"] {
  if ((highest.chanceAbove(elo1) ?? 1) <= beta / 2) return "elo0";
  return (lowest.chanceAbove(elo0) ?? 0) >= 1 - alpha / 2 ? "elo1" : null;
}

/**
 * The same for a mean. A short list may have missed a rare large value, so one more is imagined against each verdict.
 */
export function meanAcceptedAtEnd(
  { count, sum, squares, largest }: Differences,
  test: SequentialTest,
): TestState["accepted"] {
  if (count < FEWEST_BOARDS) return null;
  const leadWith = (extra: number) =>
    meanLead({ count: count + 1, sum: sum + extra, squares: squares + extra ** 2, largest });
  return acceptedAtEnd(leadWith(-FINAL_DOUBT * largest), leadWith(FINAL_DOUBT * largest), test);
}
