// Estimates how much a pairing's result varies from board to board. Most pairings of a large league have too few boards
// to show that, so they borrow from other pairings. Lending must not make a noisy pairing look quiet: copies of a
// deterministic bot draw every board, and may well have played most of the league's boards.

import type { Observed, Pairing } from "./round-robin.ts";

/** A pairing's own spread is mixed with the usual one, as if that had been seen on this many boards between equals. */
const USUAL_BOARDS = 40;
/** Results that never vary are given this variance on a board, which the fit can divide by. */
const LEAST_VARIANCE = 1e-6;
/**
 * Two versions play alike if their mean squared distance from a draw is below this share of a noisy pairing's variance.
 */
const ALIKE_SHARE = 0.1;

/** A pairing's mean result, and the sum of its boards' squared deviations from that. */
export interface Sample extends Pairing {
  boards: number;
  mean: number;
  squares: number;
}

/** What is known of a kind of result before any game. */
export interface NoiseModel {
  /** The result of a drawn board. */
  draw: number;
  /** The mean result that the ratings predict for a pairing. */
  predicted(pairing: Pairing): number;
  /** Where a pairing has this mean result, a board's variance is expected to be in proportion to its slope. */
  slope(result: number): number;
  /** The variance of a board for each unit of slope. */
  guess: number;
  /** How many versions sit at a table. */
  players: number;
}

export interface Noise {
  observed: Observed[];
  /** The league's usual variance of a board, for each unit of slope. */
  usual: number;
  /** The same for one pairing, whether or not it has been played. */
  usualOf(pairing: Pairing): number;
}

/** Leaves out the pairings of versions that play alike, which say nothing about the noise against anyone else. */
function withoutAlike(samples: Sample[], draw: number): Sample[] {
  const variances = samples.map(({ squares, boards }) => squares / boards);
  const total = variances.reduce((sum, variance) => sum + variance, 0);
  if (total === 0) return samples;
  // Each variance is its own weight in this mean, so no number of quiet pairings can dilute it.
  const noisy = variances.reduce((sum, variance) => sum + variance ** 2, 0) / total;
  return samples.filter(({ mean }, i) => variances[i] + (mean - draw) ** 2 >= ALIKE_SHARE * noisy);
}

/** The variance of a board for each unit of slope. The guess counts as one unit. */
function pooledVariance(samples: Sample[], { predicted, slope }: NoiseModel, guess: number): number {
  let squares = guess;
  let degrees = 1;
  for (const sample of samples) {
    squares += sample.squares;
    degrees += (sample.boards - 1) * slope(predicted(sample));
  }
  return Math.max(squares / degrees, LEAST_VARIANCE);
}

/**
 * The variance of one of a pairing's boards. It must not follow the pairing's luck: if a few upsets made a lopsided
 * pairing look noisy, it would count for less, and its gap would come out too wide.
 */
function varianceOfBoard(sample: Sample, usual: number, { draw, predicted, slope }: NoiseModel): number {
  const own = (sample.boards - 1) * slope(sample.mean);
  const borrowed = USUAL_BOARDS * slope(draw);
  const perSlope = (sample.squares + borrowed * usual) / (own + borrowed);
  // The slope is the one that the ratings predict, unless many boards have shown a different one.
  const least = (own - borrowed) / sample.boards;
  const most = (own + borrowed) / sample.boards;
  return perSlope * Math.min(Math.max(slope(predicted(sample)), least), most);
}

/** Gives each sample the variance of its mean. */
export function estimateNoise(samples: Sample[], versions: number, model: NoiseModel): Noise {
  const { draw, guess, players } = model;
  const lenders = withoutAlike(samples, draw);
  const ofLeague = pooledVariance(lenders, model, guess);
  const byVersion = Array.from({ length: versions }, (): Sample[] => []);
  for (const sample of lenders) {
    byVersion[sample.a].push(sample);
    byVersion[sample.b].push(sample);
  }
  const ofVersion = byVersion.map((own) => pooledVariance(own, model, ofLeague));
  // One erratic player is enough to make a pairing noisy.
  const ofPairing = ({ a, b }: Pairing) => Math.max(ofVersion[a], ofVersion[b]);

  // The pairings at one table share their players' luck, which makes them vary together.
  const dependence = Math.max(1, players / 2);
  const observed = samples.map((sample): Observed => {
    const ofBoard = varianceOfBoard(sample, ofPairing(sample), model);
    return { ...sample, variance: (dependence * ofBoard) / sample.boards };
  });
  return { observed, usual: dependence * ofLeague, usualOf: (pairing) => dependence * ofPairing(pairing) };
}
