import { type PairCounts, pairLlr } from "./pairs.ts";

export interface SequentialTest {
  elo0: number;
  elo1: number;
  alpha: number;
  beta: number;
}

export interface TestState {
  llr: number;
  lower: number;
  upper: number;
  /** Which lead the games have shown, once the ratio has crossed a bound. */
  accepted: "elo0" | "elo1" | null;
}

/** Wald's sequential probability ratio test, after the pairs counted so far. */
export function testState(counts: PairCounts, test: SequentialTest): TestState {
  const llr = pairLlr(counts, test);
  const lower = Math.log(test.beta / (1 - test.alpha));
  const upper = Math.log((1 - test.beta) / test.alpha);
  return { llr, lower, upper, accepted: llr >= upper ? "elo1" : llr <= lower ? "elo0" : null };
}
