// Finds the steps in a bot's history that are beyond the noise.

import { rounded } from "../../statistics/rounded.ts";
import type { BenchRow } from "../../store/bench-file.ts";
import { type Losses, playsWorse, ratioOf } from "./verdict.ts";

/** This is the chance that a history of equal versions has any step marked, in its time or in its play. */
const FALSE_MARKS = 0.05;
/** Where code lies in memory can make this much difference by itself. */
const LEAST_STEP = 0.02;

export interface VersionFigures {
  /** These are its milliseconds for one game, in each round of the timing. All versions share the rounds. */
  times: number[];
  losses: Losses;
}

type Step = Partial<Pick<BenchRow, "step_ratio" | "time_step" | "regret_step">>;

function stepBetween(before: VersionFigures, now: VersionFigures, confidence: number): Step {
  const ratios = now.times.map((ms, round) => ms / before.times[round]);
  const { value, low = 1, high = 1 } = ratioOf(ratios, confidence);
  const step: Step = { step_ratio: rounded(value, 3) };
  if (low > 1 && value > 1 + LEAST_STEP) step.time_step = "slower";
  if (high < 1 && value < 1 - LEAST_STEP) step.time_step = "faster";
  if (playsWorse(before.losses, now.losses, confidence)) step.regret_step = "worse";
  else if (playsWorse(now.losses, before.losses, confidence)) step.regret_step = "better";
  return step;
}

/** Compares each version with the one before it. */
export function stepsOf(versions: VersionFigures[]): Step[] {
  const confidence = 1 - FALSE_MARKS / (2 * (versions.length - 1));
  return versions.map((version, index) => (index === 0 ? {} : stepBetween(versions[index - 1], version, confidence)));
}
