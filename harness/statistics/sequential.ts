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

/** Wald's sequential probability ratio test. */
function stateAt(llr: number, { alpha, beta }: SequentialTest): TestState {
  const lower = Math.log(beta / (1 - alpha));
  const upper = Math.log((1 - beta) / alpha);
  let accepted: TestState["accepted"] = null;
  if (llr >= upper) accepted = "elo1";
  else if (llr <= lower) accepted = "elo0";
  return { llr, lower, upper, accepted };
}

/** The test on games won, after the pairs counted so far. */
export function testState(counts: PairCounts, test: SequentialTest): TestState {
  return stateAt(pairLlr(counts, test), test);
}

/** These are sums over one difference for each pair. `largest` is the greatest absolute value among them. */
export interface Differences {
  count: number;
  sum: number;
  squares: number;
  largest: number;
}

/** A mean difference of one standard deviation, in normalised Elo. For games without draws that is ordinary Elo. */
export const ELO_PER_DEVIATION = 800 / Math.LN10 / Math.SQRT2;
/** So many pairs are likely to show a large loss that comes once in a hundred. */
export const FEWEST_PAIRS = 400;
/** The size of the imaginary pair that speaks against either verdict, as a multiple of the largest real one. */
const DOUBT = 3;

/**
 * The test on a mean difference, whose bounds are in units of the differences' own spread. Rare large values make
 * that spread look too small until several have come, so the evidence is weighed with one more of them against it,
 * and cannot reach a bound before FEWEST_PAIRS.
 */
export function meanTestState({ count, sum, squares, largest }: Differences, test: SequentialTest): TestState {
  const mean0 = test.elo0 / Math.sqrt(ELO_PER_DEVIATION ** 2 + test.elo0 ** 2);
  const mean1 = test.elo1 / Math.sqrt(ELO_PER_DEVIATION ** 2 + test.elo1 ** 2);
  const ratioWith = (extra: number) =>
    (mean1 - mean0) *
    ((sum + extra) / Math.sqrt((squares + extra ** 2) / (count + 1)) - ((count + 1) * (mean0 + mean1)) / 2);
  const { lower, upper } = stateAt(0, test);
  const llr =
    largest === 0
      ? count * (Math.abs(mean0) - Math.abs(mean1))
      : Math.max(ratioWith(-DOUBT * largest), 0) + Math.min(ratioWith(DOUBT * largest), 0);
  const reach = count / FEWEST_PAIRS;
  return stateAt(Math.min(Math.max(llr, reach * lower), reach * upper), test);
}
