import { type Estimate, meanOf, trimmedMeanOf } from "../../statistics/interval.ts";

/** The answer is looked at after every sample, so each look must be stricter than the usual 95%. */
const CONFIDENCE = 0.99;
const MIN_SAMPLES = 4;

/**
 * A ratio of times from one ratio per sample. Now and then an isolate compiles unluckily, so extreme samples are
 * trimmed. `blur` widens it by the relative error of a stored time.
 */
export function ratioOf(ratios: readonly number[], confidence = CONFIDENCE, blur = 0): Estimate {
  const { value, low, high } = trimmedMeanOf(ratios.map(Math.log), confidence);
  if (low === undefined || high === undefined) return { value: Math.exp(value) };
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
  if (ratios.length < MIN_SAMPLES || ratio.low === undefined || ratio.high === undefined)
    return { speed: "unclear", ratio };
  return { speed: ratio.low > 1 + threshold ? "slower" : ratio.high <= 1 + threshold ? "ok" : "unclear", ratio };
}

/** Takes samples until they give an answer or the time is up. The worst slowdowns use it up at once, so the first few are always taken. */
export async function sampleUntilClear(
  sample: () => Promise<number>,
  threshold: number,
  hasTime: () => boolean,
  blur = 0,
): Promise<SpeedVerdict & { rounds: number }> {
  for (const ratios: number[] = []; ; ) {
    ratios.push(await sample());
    const verdict = judgeSpeed(ratios, threshold, blur);
    if (verdict.speed !== "unclear" || (ratios.length >= MIN_SAMPLES && !hasTime()))
      return { ...verdict, rounds: ratios.length };
  }
}

/** What each game lost, by board and then by seat: its regret, or its score where there is no solver. Null is a forfeit. */
export type Losses = (number | null)[][];

/** Whether the same games are played worse now: at all for a deterministic bot, beyond chance for a random one. */
export function playsWorse(before: Losses, now: Losses, isRandom: boolean): boolean {
  const changes = now.map((games, board) =>
    games.reduce<number>((sum, loss, game) => {
      const old = before[board]?.[game] ?? null;
      return loss === null || old === null ? sum : sum + loss - old;
    }, 0),
  );
  const change = meanOf(changes, CONFIDENCE);
  return (isRandom ? (change.low ?? 0) : change.value) > 1e-9;
}

export function newForfeits(before: Losses, now: Losses): number {
  return now.flatMap((games, board) => games.filter((loss, game) => loss === null && before[board]?.[game] !== null))
    .length;
}
