import jStat from "jstat";
import { sum } from "./vectors.ts";

/** An estimate with its 95% interval, which is missing when there is too little to tell the spread. */
export interface Estimate {
  value: number;
  low?: number;
  high?: number;
}

/** jstat's t quantile goes wrong far beyond this, where it has long since met the normal one. */
const MAX_DEGREES = 1e6;

/**
 * A large table asks for the same few factors thousands of times. The key is the degrees of freedom plus the
 * confidence.
 */
const factors = new Map<number, number>();

/** How many standard errors to go each way for the given confidence. */
export function tFactor(samples: number, confidence = 0.95): number {
  const degrees = Math.min(samples - 1, MAX_DEGREES);
  const factor = factors.get(degrees + confidence) ?? jStat.studentt.inv((1 + confidence) / 2, degrees);
  if (factors.size < 10_000) factors.set(degrees + confidence, factor);
  return factor;
}

/** The probability that the truth is above a bound, by the same distribution as the interval's. */
export function chanceAbove(bound: number, value: number, error: number, samples: number): number {
  if (error === 0) return (1 + Math.sign(value - bound)) / 2;
  return jStat.studentt.cdf((value - bound) / error, Math.min(samples - 1, MAX_DEGREES));
}

/** Gives an estimate with this variance an interval, by Student's t distribution. */
export function around(value: number, variance: number, samples: number, confidence?: number): Estimate {
  if (samples < 2) return { value };
  const half = tFactor(samples, confidence) * Math.sqrt(Math.max(variance, 0));
  return { value, low: value - half, high: value + half };
}

const average = (values: readonly number[]) => sum(values) / values.length;

function squaredDeviations(values: readonly number[]): number {
  const mean = average(values);
  return sum(values.map((value) => (value - mean) ** 2));
}

export function meanOf(values: readonly number[], confidence?: number): Estimate {
  const count = values.length;
  return around(average(values), squaredDeviations(values) / (count - 1) / count, count, confidence);
}

/**
 * The mean without the highest and lowest fifth, with Tukey and McLaughlin's interval: a few wild values do not move
 * it.
 */
export function trimmedMeanOf(values: readonly number[], confidence: number): Estimate {
  const cut = Math.floor(values.length / 5);
  const kept = values.toSorted((a, b) => a - b).slice(cut, values.length - cut);
  const clamped = values.map((value) => Math.min(Math.max(value, kept[0]), kept[kept.length - 1]));
  const variance = squaredDeviations(clamped) / (kept.length * (kept.length - 1));
  return around(average(kept), variance, kept.length, confidence);
}

/** The value at rank `share × (n + 1)`, between its neighbours. So p99 of a hundred values is nearly the largest. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = Math.min(Math.max(share * (sorted.length + 1) - 1, 0), sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (sorted[Math.ceil(place)] - below) * (place % 1);
}

/** With fewer boards, their spread says too little about that of all boards. */
export const FEWEST_BOARDS = 10;

export function overBoards(value: number, variance: number, boards: number): Estimate {
  return boards < FEWEST_BOARDS ? { value } : around(value, variance, boards);
}

/**
 * The mean per game, with whole boards as the samples. The sums run over boards, of each board's total (x) and
 * count of games (n), and of their products.
 */
export function clusteredMean([x, n, xx, xn, nn]: Iterable<number>, boards: number): Estimate | undefined {
  if (n === 0) return undefined;
  const mean = x / n;
  // Boards on which every game was forfeited say nothing about the spread.
  const samples = Math.min(boards, Math.round((n * n) / nn));
  return overBoards(mean, ((xx - 2 * mean * xn + mean * mean * nn) / (n * n)) * (samples / (samples - 1)), samples);
}
