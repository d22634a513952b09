import { type Estimate, meanOf, trimmedMeanOf } from "../../statistics/interval.ts";

/** The answer is looked at after every sample, so each look must be stricter than the usual 95%. */
const CONFIDENCE = 0.99;
/** Fewer samples than this give no interval. */
export const MIN_SAMPLES = 4;
/** A bot whose every sample takes many seconds still gets this many before its timing is called unclear. */
const ROUNDS_FOR_SLOW_BOTS = 10;

/**
 * Estimates a ratio of times from one ratio per sample. Now and then an isolate compiles unluckily, so extreme
 * samples are trimmed. `blur` widens the interval by the relative error of a stored time.
 */
export function ratioOf(ratios: readonly number[], confidence = CONFIDENCE, blur = 0): Estimate {
  const { value, low, high } = trimmedMeanOf(ratios.map(Math.log), confidence);
  if (ratios.length < MIN_SAMPLES || low === undefined || high === undefined) return { value: Math.exp(value) };
  const half = Math.hypot((high - low) / 2, blur);
  return { value: Math.exp(value), low: Math.exp(value - half), high: Math.exp(value + half) };
}

export interface SpeedVerdict {
  speed: "ok" | "slower" | "unclear";
  ratio: Estimate;
}

/**
 * Judges the ratio of new time to old time. The verdict is `slower` or `ok` only once the whole interval lies on that
 * side of the threshold.
 */
export function judgeSpeed(ratios: readonly number[], threshold: number, blur = 0): SpeedVerdict {
  const ratio = ratioOf(ratios, CONFIDENCE, blur);
  if (ratio.low === undefined || ratio.high === undefined) return { speed: "unclear", ratio };
  if (ratio.low > 1 + threshold) return { speed: "slower", ratio };
  if (ratio.high <= 1 + threshold) return { speed: "ok", ratio };
  return { speed: "unclear", ratio };
}

export interface Patience {
  threshold: number;
  hasTime(): boolean;
  hasOvertime(): boolean;
}

/**
 * Takes samples until they give an answer. `sample` takes one more, and returns a verdict on all the samples so far for
 * each thing that is timed. Once the time is up, it is enough to rule out a slowdown of twice the threshold. The worst
 * slowdowns use up the time at once, so the first few samples are always taken.
 */
export async function sampleUntilClear(
  sample: () => Promise<SpeedVerdict[]>,
  { threshold, hasTime, hasOvertime }: Patience,
): Promise<SpeedVerdict["speed"]> {
  for (let taken = 1; ; taken++) {
    const verdicts = await sample();
    if (verdicts.some(({ speed }) => speed === "slower")) return "slower";
    if (verdicts.every(({ speed }) => speed === "ok")) return "ok";
    if (taken < MIN_SAMPLES || hasTime()) continue;
    if (verdicts.every(({ ratio }) => (ratio.high ?? Infinity) <= 1 + 2 * threshold)) return "ok";
    if (taken >= ROUNDS_FOR_SLOW_BOTS && !hasOvertime()) return "unclear";
  }
}

/**
 * A game's loss is its regret, or its score where there is no solver, or null for a forfeit. Losses are indexed by
 * board, and then by seat.
 */
export type Losses = (number | null)[][];

/** A difference in losses that is smaller than this comes from rounding. */
export const ROUNDING_ERROR = 1e-9;

/** Returns whether the same boards now have higher losses or more forfeits, by more than chance explains. */
export function playsWorse(before: Losses, now: Losses, confidence = CONFIDENCE): boolean {
  const rises = (change: (loss: number | null, old: number | null) => number) => {
    const changeByBoard = now.map((games, board) => {
      let total = 0;
      for (const [game, loss] of games.entries()) total += change(loss, before[board]?.[game] ?? null);
      return total;
    });
    const { low } = meanOf(changeByBoard, confidence);
    return low !== undefined && low > ROUNDING_ERROR;
  };
  const lossesRise = rises((loss, old) => (loss === null || old === null ? 0 : loss - old));
  const forfeitsRise = rises((loss, old) => Number(loss === null) - Number(old === null));
  return lossesRise || forfeitsRise;
}
