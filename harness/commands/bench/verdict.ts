import { type Estimate, meanOf, trimmedMeanOf } from "../../statistics/interval.ts";

/** The answer is looked at after every sample, so each look must be stricter than the usual 95%. */
const CONFIDENCE = 0.99;
/** Fewer give no interval. */
export const MIN_SAMPLES = 4;

/**
 * A ratio of times from one ratio per sample. Now and then an isolate compiles unluckily, so extreme samples are
 * trimmed. `blur` widens it by the relative error of a stored time.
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

/** Judges new time ÷ old time. It is `slower` or `ok` only once the whole interval lies on that side of the threshold. */
export function judgeSpeed(ratios: readonly number[], threshold: number, blur = 0): SpeedVerdict {
  const ratio = ratioOf(ratios, CONFIDENCE, blur);
  if (ratio.low === undefined || ratio.high === undefined) return { speed: "unclear", ratio };
  return { speed: ratio.low > 1 + threshold ? "slower" : ratio.high <= 1 + threshold ? "ok" : "unclear", ratio };
}

/**
 * Takes samples until they give an answer or the time is up. `sample` takes one, and judges all so far in each respect.
 * The worst slowdowns use up the time at once, so the first few are always taken.
 */
export async function sampleUntilClear(
  sample: () => Promise<SpeedVerdict[]>,
  hasTime: () => boolean,
): Promise<SpeedVerdict["speed"]> {
  for (let taken = 1; ; taken++) {
    const speeds = (await sample()).map(({ speed }) => speed);
    if (speeds.includes("slower")) return "slower";
    if (!speeds.includes("unclear")) return "ok";
    if (taken >= MIN_SAMPLES && !hasTime()) return "unclear";
  }
}

/** What each game lost, by board and then by seat: its regret, or its score where there is no solver. Null is a forfeit. */
export type Losses = (number | null)[][];

/** Whether the same boards go worse now beyond chance, in what their games lose or in how many are forfeited. */
export function playsWorse(before: Losses, now: Losses): boolean {
  const rises = (change: (loss: number | null, old: number | null) => number) => {
    const changes = now.map((games, board) =>
      games.reduce<number>((sum, loss, game) => sum + change(loss, before[board]?.[game] ?? null), 0),
    );
    return (meanOf(changes, CONFIDENCE).low ?? 0) > 1e-9;
  };
  return (
    rises((loss, old) => (loss === null || old === null ? 0 : loss - old)) ||
    rises((loss, old) => Number(loss === null) - Number(old === null))
  );
}
